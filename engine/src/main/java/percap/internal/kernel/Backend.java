package percap.internal.kernel;

/** A full set of kernels, the name that results report for it, and its float lanes. */
public record Backend(
    String name,
    int lanes,
    BitKernels bits,
    SketchKernels rough,
    ByteKernels bytes,
    FloatKernels floats,
    DoubleKernels doubles,
    IntKernels ints,
    ShortKernels shorts,
    BitSetKernels sets) {
  /** Plain loops that run on any JVM. */
  public static Backend scalar() {
    return new Backend(
        "scalar",
        1,
        new ScalarBits(),
        new ScalarSketches(),
        new ScalarBytes(),
        new ScalarFloats(),
        new ScalarDoubles(),
        new ScalarInts(),
        new ScalarShorts(),
        new ScalarBitSets());
  }

  static Backend vector() {
    return new Backend(
        "vector-" + Species.WIDTH,
        Species.WIDTH / Float.SIZE,
        new VectorBits(),
        Species.FLOAT.length() == Kernels.PAD ? new VectorSketches() : new ScalarSketches(),
        new VectorBytes(),
        new VectorFloats(),
        new VectorDoubles(),
        new VectorInts(),
        new VectorShorts(),
        new VectorBitSets());
  }
}
