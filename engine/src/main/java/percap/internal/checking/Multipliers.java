package percap.internal.checking;

import static percap.internal.checking.Sums.BLOCK;

import percap.internal.matrix.PatternMatrix;

/** Brings multipliers to the scale on which they bound a margin. */
public final class Multipliers {
  private Multipliers() {}

  /**
   * Scales the multipliers to sum to 1. With a bias each label's are scaled to 1/2, which cancels
   * the bias exactly; they must have been balanced to within the tolerance.
   *
   * @return false if they are malformed
   */
  public static boolean normalise(double[] multipliers, PatternMatrix patterns, boolean bias) {
    for (double multiplier : multipliers) {
      if (!(multiplier >= 0)) {
        return false;
      }
    }
    double positive = totalOf(1, multipliers, patterns);
    double negative = totalOf(-1, multipliers, patterns);
    double total = positive + negative;
    if (!(total > Sums.SMALLEST && total < Sums.LARGEST)
        || (bias && Math.abs(positive - negative) > Ties.TOLERANCE * total)) {
      return false;
    }
    for (int i = 0; i < multipliers.length; i++) {
      double own = patterns.label(i) > 0 ? positive : negative;
      multipliers[i] /= bias ? 2 * own : total;
    }
    return true;
  }

  private static double totalOf(int label, double[] multipliers, PatternMatrix patterns) {
    double total = 0;
    for (int first = 0; first < multipliers.length; first += BLOCK) {
      double block = 0;
      for (int i = first; i < Math.min(multipliers.length, first + BLOCK); i++) {
        block += patterns.label(i) == label ? multipliers[i] : 0;
      }
      total += block;
    }
    return total;
  }
}
