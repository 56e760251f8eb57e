package percap.internal.statistics;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;
import percap.statistics.Measured;

/**
 * Where the share of thresholds above a count crosses 1/2, with linear interpolation between whole
 * counts. That is the median once each threshold t is spread evenly over the interval (t - 1, t),
 * so ties cannot shrink its error to nothing.
 */
public final class Crossing {
  /** Stands for a threshold with no known upper bound. */
  public static final int UNBOUNDED = Integer.MAX_VALUE;

  /** With fewer thresholds than this, even their whole range covers the median less than 95%. */
  public static final int DISTRIBUTION_FREE = 6;

  private final int[] sorted;

  private Crossing(int[] thresholds) {
    sorted = thresholds.clone();
    Arrays.sort(sorted);
  }

  /**
   * The interval is Woodruff's: the crossings of the levels 1/2 -+ 1.96 errors of a share. The
   * standard error is a share's error over the slope, taken across Bofinger's bandwidth or between
   * the quartiles, whichever is less. One threshold has no error, and its interval is the step in
   * which it lies.
   */
  public static Measured of(int[] thresholds) {
    Crossing crossing = new Crossing(thresholds);
    int count = thresholds.length;
    double value = crossing.quantile(0.5);
    if (count == 1) {
      return new Measured(value, Double.NaN, crossing.quantile(0), crossing.quantile(1));
    }
    if (count < DISTRIBUTION_FREE) {
      return crossing.assumingNormal(value);
    }
    double error = 0.5 / Math.sqrt(count);
    double width = slopeShare(count);
    double run = crossing.quantile(0.5 + width) - crossing.quantile(0.5 - width);
    return new Measured(
        value,
        error * run / (2 * width),
        crossing.quantile(0.5 - Measured.Z95 * error),
        crossing.quantile(0.5 + Measured.Z95 * error));
  }

  /** The share of so many thresholds, to each side of the middle, over which the slope is taken. */
  public static double slopeShare(double count) {
    return Math.min(0.25, 0.648 * Math.pow(count, -0.2));
  }

  /** The degrees of freedom of the standard error that so many thresholds give. */
  public static double freedom(int count) {
    return count < DISTRIBUTION_FREE ? count - 1 : count / 2.0;
  }

  /** The sample variance; NaN for one value. */
  public static double variance(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double squares = 0;
    for (double value : values) {
      squares += (value - mean) * (value - mean);
    }
    return squares / (values.length - 1);
  }

  private Measured assumingNormal(double value) {
    double variance =
        sorted[sorted.length - 1] == UNBOUNDED
            ? Double.POSITIVE_INFINITY
            : variance(Arrays.stream(sorted).asDoubleStream().toArray()) + 1.0 / 12;
    double stderr = Math.sqrt(Math.PI / 2 * variance / sorted.length);
    double reach = stderr * TDistribution.of(sorted.length - 1).inverseCumulativeProbability(0.975);
    return new Measured(value, stderr, Math.max(0, value - reach), value + reach);
  }

  private double quantile(double share) {
    double rank = share * sorted.length;
    int index = Math.min(sorted.length - 1, (int) rank);
    if (sorted[index] == UNBOUNDED) {
      return Double.POSITIVE_INFINITY;
    }
    int first = index;
    int end = index;
    while (first > 0 && sorted[first - 1] == sorted[index]) {
      first--;
    }
    while (end < sorted.length && sorted[end] == sorted[index]) {
      end++;
    }
    double start = sorted[index] - 1.0;
    boolean flat = first > 0 && rank == first;
    return flat ? (sorted[first - 1] + start) / 2 : start + (rank - first) / (end - first);
  }

  /** The same, whatever the thresholds are within their brackets. */
  public static Measured ofBrackets(int[] lows, int[] highs) {
    int[] earliest = new int[lows.length];
    Arrays.setAll(earliest, i -> lows[i] + 1);
    return Measured.between(of(earliest), of(highs));
  }
}
