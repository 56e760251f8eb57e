package percap.io.columns;

import java.nio.file.Path;
import java.util.function.Supplier;
import percap.io.BadFile;
import percap.io.text.Numeral;
import percap.patterns.Samples;

/** Which numbers can be features. */
public final class Values {
  /** What {@link Samples} accepts. */
  private static final double LARGEST = 1e100;

  /** Below it, every integer is a double. */
  public static final double EXACT = 0x1p53;

  private Values() {}

  /** Whether a value can be a feature, or is missing from a row that is to be left out. */
  public static boolean admits(double value, ReadChoices options) {
    return Math.abs(value) <= LARGEST || (Double.isNaN(value) && options.dropMissing());
  }

  /** Refuses a number in text that cannot be a feature, or that a double would round. */
  public static void check(
      Path file, String text, double value, Supplier<String> place, ReadChoices options) {
    if (!admits(value, options)) {
      throw refusal(file, place.get(), value);
    }
    if (Math.abs(value) >= EXACT && Numeral.isRounded(text, value)) {
      throw new BadFile(file, place.get() + ", an integer beyond 2^53 that would be rounded")
          .advising("subtract an offset from its column, or give that to `ignore`");
    }
  }

  /** Says why a value cannot be a feature. {@code place} says where it is, and what. */
  public static BadFile refusal(Path file, String place, double value) {
    if (Double.isFinite(value)) {
      return new BadFile(file, place + "; values must lie within +-1e100");
    }
    String problem = place + ", where a finite number belongs";
    return Double.isNaN(value)
        ? new BadFile(file, problem).advising("fill it in, or give `drop-missing`")
        : new BadFile(file, problem + "; remove the row");
  }
}
