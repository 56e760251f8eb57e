package percap.theory;

/**
 * A capacity for N -> infinity.
 *
 * @param stderr the Monte Carlo error; 0 for a formula
 * @param limit what the capacity tends to as the overlaps approach these; it differs from the value
 *     only where patterns contradict each other outright
 */
public record Prediction(double value, double stderr, double limit) {
  public static Prediction exact(double value) {
    return new Prediction(value, 0, value);
  }

  /** The same capacity, counted in groups of so many patterns. */
  public Prediction per(int patterns) {
    return new Prediction(value / patterns, stderr / patterns, limit / patterns);
  }
}
