package percap.capacity;

/**
 * The default width of brackets. Run folders hold it, so a change would keep them from resuming.
 */
final class Resolution {
  /** Up to this N, thresholds are exact by default. */
  static final int EXACT_UP_TO = 10_000;

  private Resolution() {}

  static double byDefault(double load, int dimension) {
    return dimension <= EXACT_UP_TO ? 0 : coarse(load, dimension);
  }

  /** About a quarter of the thresholds' scatter, as 1, 2 or 5 times a power of ten. */
  static double coarse(double load, int dimension) {
    double scatter = Math.max(load / Math.sqrt(2), Math.sqrt(load)) / Math.sqrt(dimension);
    double quarter = Math.max(1.0 / dimension, scatter / 4);
    int exponent = (int) Math.floor(StrictMath.log10(quarter));
    double leading = quarter / Double.parseDouble("1e" + exponent);
    int digit = leading < 1.51 ? 1 : leading < 3.51 ? 2 : leading < 7.51 ? 5 : 10;
    return Double.parseDouble(digit + "e" + exponent);
  }

  /** Roughly the time of an adaptive run of so many instances, over that of an exact one. */
  static double adaptiveShare(double instances, int dimension) {
    double exact = instances < 200 ? 0.6 : 2.6 / Math.sqrt(instances);
    return Math.min(1, exact + 0.55 * Math.pow(200.0 / dimension, 0.7));
  }

  /** The widest bracket, in units, that a resolution allows. */
  static int width(double resolution, int dimension) {
    return Math.clamp((long) (resolution * dimension + 1e-9), 1, Integer.MAX_VALUE / 2);
  }
}
