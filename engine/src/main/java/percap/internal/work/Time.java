package percap.internal.work;

import java.math.BigDecimal;
import java.math.MathContext;

/** Spans of time, for messages. */
public final class Time {
  private static final double YEAR = 365.25 * 86_400;

  private Time() {}

  /** As in {@code roughly 2.5 h}: to two digits, in the unit that suits it. */
  public static String rough(double seconds) {
    return seconds < 1e9 * YEAR ? "roughly " + show(seconds) : "over a billion years";
  }

  /** The same, as a bare amount. */
  public static String show(double seconds) {
    if (seconds < 100) {
      return digits(Math.max(0.1, seconds)) + " s";
    }
    if (seconds < 6000) {
      return digits(seconds / 60) + " min";
    }
    if (seconds < 360_000) {
      return digits(seconds / 3600) + " h";
    }
    return seconds < 2 * YEAR
        ? digits(seconds / 86_400) + " days"
        : digits(seconds / YEAR) + " years";
  }

  private static String digits(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(2)).stripTrailingZeros().toPlainString();
  }
}
