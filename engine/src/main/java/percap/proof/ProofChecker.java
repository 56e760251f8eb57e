package percap.proof;

import percap.patterns.Patterns;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Checks proofs against the patterns, in plain loops that share no code with the solvers.
 *
 * <p>Rounding cannot make a false proof pass. In any order, a sum of n rounded products is within
 * about n 2^-53 of the sum of their magnitudes (Higham, <i>Accuracy and Stability of Numerical
 * Algorithms</i>, section 3.1), and each comparison allows for twice that. Comparisons are written
 * so that NaN fails them.
 */
public final class ProofChecker {
  /** A margin within this share of the patterns' length above kappa may count as a tie. */
  public static final double TOLERANCE = 1e-10;

  /** Numbers outside these bounds could overflow or underflow when they are squared. */
  private static final double SMALLEST = 1e-140;

  private static final double LARGEST = 1e140;

  private ProofChecker() {}

  /** Whether the verdict proves what it claims. {@link Undecided} proves nothing. */
  public static boolean proves(Verdict verdict, Problem problem) {
    return switch (verdict) {
      case Separable proof -> storesAll(proof.weights(), proof.bias(), problem);
      case NotSeparable proof -> boundsMargin(proof.multipliers(), problem);
      case Undecided _ -> false;
    };
  }

  private static boolean storesAll(double[] weights, double bias, Problem problem) {
    Patterns patterns = problem.patterns();
    int dimension = patterns.dimension();
    if (weights.length != dimension || (bias != 0 && !problem.bias())) {
      return false;
    }
    double norm = norm(weights);
    if (!(norm > SMALLEST && norm < LARGEST && Math.abs(bias) < LARGEST)) {
      return false;
    }
    double error = relativeError(dimension);
    double needed = (problem.kappa() * norm) * (1 + error) + Double.MIN_NORMAL;
    double[] row = new double[dimension];
    for (int i = 0; i < problem.count(); i++) {
      patterns.row(i, row);
      if (!(lowestField(row, weights, bias * patterns.label(i), error) > needed)) {
        return false;
      }
    }
    return true;
  }

  /** The field, less the most that rounding can have added to it. */
  private static double lowestField(double[] row, double[] weights, double bias, double error) {
    double field = bias;
    double magnitude = Math.abs(bias);
    for (int j = 0; j < row.length; j++) {
      double term = row[j] * weights[j];
      field += term;
      magnitude += Math.abs(term);
    }
    return field - error * magnitude;
  }

  private static boolean boundsMargin(double[] multipliers, Problem problem) {
    Patterns patterns = problem.patterns();
    if (multipliers.length != problem.count() || !normalise(multipliers, problem)) {
      return false;
    }
    double[] row = new double[patterns.dimension()];
    double[] sum = new double[row.length];
    double[] magnitudes = new double[row.length];
    double[] squares = new double[row.length];
    int support = 0;
    for (int i = 0; i < multipliers.length; i++) {
      double multiplier = multipliers[i];
      if (multiplier > 0) {
        support++;
        patterns.row(i, row);
        for (int j = 0; j < row.length; j++) {
          sum[j] += multiplier * row[j];
          magnitudes[j] += multiplier * Math.abs(row[j]);
          squares[j] += row[j] * row[j];
        }
      }
    }
    double length = Math.sqrt(total(squares) / support);
    if (length < SMALLEST && total(magnitudes) > 0) {
      return false;
    }
    // Normalising and summing each round once for every pattern of the support.
    double bound =
        norm(sum) * (1 + relativeError(row.length)) + relativeError(support) * norm(magnitudes);
    return bound <= problem.kappa() + TOLERANCE * length;
  }

  /**
   * Scales the multipliers to sum to 1. With a bias each label's are scaled to 1/2, which cancels
   * the bias exactly; they must have been balanced to within the tolerance.
   */
  private static boolean normalise(double[] multipliers, Problem problem) {
    double positive = 0;
    double negative = 0;
    for (int i = 0; i < multipliers.length; i++) {
      if (!(multipliers[i] >= 0)) {
        return false;
      }
      if (problem.patterns().label(i) > 0) {
        positive += multipliers[i];
      } else {
        negative += multipliers[i];
      }
    }
    double total = positive + negative;
    if (!(total > SMALLEST && total < LARGEST)
        || (problem.bias() && Math.abs(positive - negative) > TOLERANCE * total)) {
      return false;
    }
    for (int i = 0; i < multipliers.length; i++) {
      double own = problem.patterns().label(i) > 0 ? positive : negative;
      multipliers[i] /= problem.bias() ? 2 * own : total;
    }
    return true;
  }

  private static double relativeError(int terms) {
    return (terms + 4.0) * 0x1p-52;
  }

  private static double norm(double[] vector) {
    double squares = 0;
    for (double entry : vector) {
      squares += entry * entry;
    }
    return Math.sqrt(squares);
  }

  private static double total(double[] vector) {
    double sum = 0;
    for (double entry : vector) {
      sum += entry;
    }
    return sum;
  }
}
