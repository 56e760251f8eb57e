package percap.ensemble;

import java.math.BigDecimal;

/** A parameter that cannot be used. The message starts with its name, and says what would do. */
public final class BadParameter extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private final String parameter;

  /**
   * {@code problem} may name other parameters between backticks, as in {@code `max-load`} or {@code
   * `resolution=0`}, which the command line and Python spell in their own ways.
   */
  public BadParameter(String parameter, String problem) {
    super(parameter + " " + problem);
    this.parameter = parameter;
  }

  public String parameter() {
    return parameter;
  }

  /** Returns the value, with -0 as 0, if it lies from {@code least} to {@code most}. */
  public static double within(String parameter, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new BadParameter(
          parameter,
          "is " + show(value) + "; it must be from " + show(least) + " to " + show(most));
    }
    return value + 0.0;
  }

  /** Reads a parameter's text, if it is a finite decimal number. */
  public static double number(String parameter, String text) {
    try {
      double value = new BigDecimal(text.strip()).doubleValue();
      if (Double.isInfinite(value)) {
        throw new BadParameter(parameter, "is " + text + ", which is too large");
      }
      return value;
    } catch (NumberFormatException _) {
      throw new BadParameter(parameter, "has '" + text + "' where a number such as 0.25 belongs");
    }
  }

  /** A number as a user would type it. */
  public static String show(double value) {
    double size = Math.abs(value);
    return size == 0 || (size >= 1e-9 && size < 1e15)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
