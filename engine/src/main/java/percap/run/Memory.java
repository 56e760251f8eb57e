package percap.run;

import java.util.Locale;

/** How much of the heap tasks may plan on. */
public final class Memory {
  /** The collector needs room of its own. */
  private static final double USABLE = 0.7;

  private Memory() {}

  public static long budget() {
    return (long) (USABLE * Runtime.getRuntime().maxMemory());
  }

  /** A size as people read it. */
  public static String show(long bytes) {
    return bytes < 1e9
        ? String.format(Locale.ROOT, "%.0f MB", bytes / 1e6)
        : String.format(Locale.ROOT, "%.1f GB", bytes / 1e9);
  }
}
