package percap.internal.work;

import java.util.Locale;

/** How much of the heap tasks may plan on. */
public final class Memory {
  /** The collector needs room of its own: less where the launcher has kept young objects few. */
  private static final int PERCENT = Integer.getInteger("percap.heap.percent", 65);

  /** What the program itself holds, beside its tasks. It counts in a small heap. */
  private static final long RESERVE = 6_000_000;

  private Memory() {}

  public static long budget() {
    return budget(Runtime.getRuntime().maxMemory());
  }

  /** The same, in a heap of this size. */
  public static long budget(long heap) {
    return Math.max(0, heap - RESERVE) / 100 * PERCENT;
  }

  /** A size as people read it. */
  public static String show(long bytes) {
    return bytes < 1e9
        ? String.format(Locale.ROOT, "%.0f MB", Math.max(1, bytes / 1e6))
        : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
  }
}
