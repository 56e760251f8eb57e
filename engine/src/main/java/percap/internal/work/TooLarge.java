package percap.internal.work;

import java.util.Locale;

/** A problem whose search needs more memory than the heap has left. */
public final class TooLarge extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  TooLarge(String step, double bytes, double free) {
    super(
        String.format(
            Locale.ROOT,
            "%s would need %.0f MB more memory, and %.0f MB are free",
            step,
            bytes / 1e6,
            free / 1e6));
  }
}
