package percap.internal.checking;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import percap.internal.matrix.PatternMatrix;

/**
 * The sum of l x over the patterns as if in twice the precision, by keeping each product's and each
 * sum's error (Ogita, Rump and Oishi's Dot2). The multipliers l are scaled to sum to 1, and with a
 * bias each label's to 1/2, in that precision too. A column that is 1e12 times the margin cancels
 * to more digits than a double has.
 */
public final class PreciseCombination {
  private static final MathContext DIGITS = new MathContext(40);

  private PreciseCombination() {}

  /**
   * Each entry is within one rounding of itself, and the square of the usual bound for a sum. All
   * are NaN if the multipliers are malformed.
   *
   * @param multipliers one for each of the first so many patterns
   */
  public static double[] of(double[] multipliers, PatternMatrix patterns, boolean bias) {
    double[] sums = new double[patterns.dimension()];
    if (!Multipliers.normalise(multipliers.clone(), patterns, bias)) {
      Arrays.fill(sums, Double.NaN);
      return sums;
    }
    double[][] totals = new double[2][2];
    for (int i = 0; i < multipliers.length; i++) {
      add(totals[side(patterns, bias, i)], multipliers[i]);
    }
    double[][] factors = {inverse(totals[0], bias), inverse(totals[1], bias)};
    double[] errors = new double[sums.length];
    double[] row = new double[sums.length];
    for (int i = 0; i < multipliers.length; i++) {
      if (multipliers[i] > 0) {
        double[] factor = factors[side(patterns, bias, i)];
        double high = multipliers[i] * factor[0];
        double low = Math.fma(multipliers[i], factor[0], -high) + multipliers[i] * factor[1];
        patterns.row(i, row);
        add(high, low, row, sums, errors);
      }
    }
    for (int j = 0; j < sums.length; j++) {
      sums[j] += errors[j];
    }
    return sums;
  }

  private static int side(PatternMatrix patterns, boolean bias, int pattern) {
    return bias && patterns.label(pattern) < 0 ? 1 : 0;
  }

  /** The high and the low part of what brings a total to 1, or with a bias to 1/2. */
  private static double[] inverse(double[] total, boolean bias) {
    if (total[0] == 0) {
      return total;
    }
    BigDecimal exact =
        BigDecimal.valueOf(bias ? 0.5 : 1)
            .divide(new BigDecimal(total[0]).add(new BigDecimal(total[1])), DIGITS);
    double high = exact.doubleValue();
    return new double[] {high, exact.subtract(new BigDecimal(high)).doubleValue()};
  }

  private static void add(double[] total, double term) {
    double sum = total[0] + term;
    total[1] += additionError(total[0], term, sum);
    total[0] = sum;
  }

  private static void add(double high, double low, double[] row, double[] sums, double[] errors) {
    for (int j = 0; j < row.length; j++) {
      double term = high * row[j];
      double sum = sums[j] + term;
      errors[j] +=
          additionError(sums[j], term, sum) + (Math.fma(high, row[j], -term) + low * row[j]);
      sums[j] = sum;
    }
  }

  /** What rounding took from {@code a + b} to give {@code sum}, exactly. */
  public static double additionError(double a, double b, double sum) {
    double part = sum - a;
    return (a - (sum - part)) + (b - part);
  }
}
