package percap.cli.output;

import static percap.cli.output.Text.decimals;

import percap.statistics.Measured;

/** Measured values as readable text, with their errors and beside their theory. */
public final class Measurements {
  private Measurements() {}

  /** As in {@code 1.4187 +- 0.0021 pairs per input (95%: 1.4146 to 1.4229)}. */
  public static String measured(Measured measured, String unit) {
    int places = Text.decimalsFor(measured.stderr());
    String low = decimals(measured.low(), places);
    if (measured.isBounded()) {
      return "between "
          + low
          + " and "
          + decimals(measured.high(), places)
          + unit
          + " (bounds only)";
    }
    if (Double.isNaN(measured.value())) {
      return Double.isFinite(measured.low()) ? "unknown, above " + low + unit : "unknown";
    }
    String value = decimals(measured.value(), places);
    if (measured.stderr() == 0 && measured.low() == measured.high()) {
      return Text.digits(measured.value(), 10) + unit;
    }
    if (Double.isNaN(measured.low())) {
      return value + unit + " (no standard error)";
    }
    String range =
        Double.isFinite(measured.high())
            ? low + " to " + decimals(measured.high(), places)
            : "above " + low;
    return Double.isFinite(measured.stderr())
        ? value + " +- " + decimals(measured.stderr(), places) + unit + " (95%: " + range + ")"
        : value + unit + " (" + range + "; no standard error)";
  }

  /** As in {@code 1.4188 for N -> infinity (measured: 0.1 standard errors below)}. */
  public static String theory(double theory, Measured measured, double deviation) {
    return Double.isFinite(theory)
        ? decimals(theory, Text.decimalsFor(measured.stderr()))
            + " for N -> infinity"
            + deviation(deviation)
        : "none";
  }

  private static String deviation(double errors) {
    return Double.isFinite(errors)
        ? " (measured: "
            + decimals(Math.abs(errors), 1)
            + " standard errors "
            + (errors < 0 ? "below)" : "above)")
        : "";
  }
}
