package percap.theory;

/**
 * A capacity for N -> infinity.
 *
 * @param stderr the Monte Carlo error; 0 for a formula
 */
public record Prediction(double value, double stderr) {
  public static Prediction exact(double value) {
    return new Prediction(value, 0);
  }
}
