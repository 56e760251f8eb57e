package percap.kernel;

/** A full set of kernels, and the name that results report for it. */
public record Backend(
    String name, BitKernels bits, FloatKernels floats, DoubleKernels doubles, IntKernels ints) {
  /** Plain loops that run on any JVM. */
  public static Backend scalar() {
    return new Backend(
        "scalar", new ScalarBits(), new ScalarFloats(), new ScalarDoubles(), new ScalarInts());
  }

  static Backend vector() {
    return new Backend(
        "vector-" + Species.WIDTH,
        new VectorBits(),
        new VectorFloats(),
        new VectorDoubles(),
        new VectorInts());
  }
}
