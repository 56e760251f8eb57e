package percap.internal.work;

/**
 * Whether the heap can take a step of a search. Which steps a problem needs shows only on the way,
 * so each large one asks just before it allocates.
 */
public final class HeapGuard {
  /** Less than this is not worth asking for. */
  private static final double SMALL = 1 << 24;

  private HeapGuard() {}

  public static boolean has(double bytes) {
    if (bytes < SMALL || bytes < free()) {
      return true;
    }
    if (bytes > (double) Runtime.getRuntime().maxMemory()) {
      return false;
    }
    // Garbage counts as used until it is collected.
    System.gc();
    return bytes < free();
  }

  public static void require(String step, double bytes) {
    if (!has(bytes)) {
      throw new TooLarge(step, bytes, free());
    }
  }

  private static double free() {
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory());
  }
}
