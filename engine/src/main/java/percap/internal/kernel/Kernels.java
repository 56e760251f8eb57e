package percap.internal.kernel;

/** The one place that chooses between the vector kernels and their scalar twins. */
public final class Kernels {
  /** Lanes of the widest float vector. Kernels run over whole multiples of it, and never mask. */
  public static final int PAD = 16;

  /** The kernels in use. */
  public static final Backend BACKEND = choose();

  public static final BitKernels BITS = BACKEND.bits();
  public static final SketchKernels SKETCHES = BACKEND.rough();
  public static final ByteKernels BYTES = BACKEND.bytes();
  public static final FloatKernels FLOATS = BACKEND.floats();
  public static final DoubleKernels DOUBLES = BACKEND.doubles();
  public static final IntKernels INTS = BACKEND.ints();
  public static final ShortKernels SHORTS = BACKEND.shorts();
  public static final BitSetKernels BIT_SETS = BACKEND.sets();

  private Kernels() {}

  /** The least multiple of {@link #PAD} that is not below {@code length}. */
  public static int padded(int length) {
    return (length + PAD - 1) & -PAD;
  }

  /** A zeroed vector with the spare room that every kernel may read past {@code length}. */
  public static float[] floats(int length) {
    return new float[padded(length) + Integer.SIZE];
  }

  /** The double twin of {@link #floats}. */
  public static double[] doubles(int length) {
    return new double[padded(length) + Integer.SIZE];
  }

  private static Backend choose() {
    if ("scalar".equals(System.getProperty("percap.backend"))) {
      return Backend.scalar();
    }
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return fallBack("start Java with --add-modules jdk.incubator.vector for full speed");
    }
    return Species.inHardware()
        ? Backend.vector()
        : fallBack("this processor has no fused multiply-add on vectors");
  }

  private static Backend fallBack(String reason) {
    System.getLogger("percap")
        .log(System.Logger.Level.WARNING, "percap is using its scalar kernels: " + reason);
    return Backend.scalar();
  }
}
