package percap.proof;

import static percap.internal.checking.Sums.BLOCK;
import static percap.internal.checking.Sums.LARGEST;
import static percap.internal.checking.Sums.SLICE;
import static percap.internal.checking.Sums.SMALLEST;

import percap.internal.checking.Multipliers;
import percap.internal.checking.PreciseCombination;
import percap.internal.checking.Sums;
import percap.internal.checking.Sums.Columns;
import percap.internal.checking.Ties;
import percap.internal.handles.Handles;
import percap.internal.matrix.PatternMatrix;
import percap.internal.samples.AffinePatterns;
import percap.internal.samples.SampleMatrix;
import percap.internal.work.Split;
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
  public static final double TOLERANCE = Ties.TOLERANCE;

  /** A field that is less sure than this share of itself is computed again, more precisely. */
  private static final double SHARP = 1e-8;

  private ProofChecker() {}

  /** Whether the verdict proves what it claims. {@link Undecided} proves nothing. */
  public static boolean proves(Verdict verdict, Problem problem) {
    return switch (verdict) {
      case Separable proof -> lowestStability(proof, problem, problem.kappa()) > problem.kappa();
      case NotSeparable proof -> refutes(proof, problem);
      case Undecided _ -> false;
    };
  }

  private static boolean refutes(NotSeparable proof, Problem problem) {
    return switch (problem.domain()) {
      // Binary weights lie on the sphere, so what rules out all of it rules them out too.
      case Domain.Spherical _, Domain.Binary _ -> refutesSphere(proof, problem);
    };
  }

  private static boolean refutesSphere(NotSeparable proof, Problem problem) {
    Bound bound = bound(proof.multipliers(), problem);
    double limit = problem.kappa() + Ties.tolerance(matrix(problem), problem.kappa(), bound.length);
    return bound.margin() <= limit
        || (!Double.isNaN(bound.margin())
            && (preciseBound(proof, problem, bound) <= limit || isRounding(proof, problem)));
  }

  /**
   * Whether the patterns are samples of low rank, and the multipliers cancel them but for an amount
   * that their rounding explains. Samples of full rank get no such allowance.
   */
  private static boolean isRounding(NotSeparable proof, Problem problem) {
    if (!(matrix(problem) instanceof AffinePatterns patterns)
        || !patterns.areAsGiven()
        || patterns.samples().areLiteral()) {
      return false;
    }
    double[] multipliers = proof.multipliers();
    Multipliers.normalise(multipliers, patterns, problem.bias());
    SampleMatrix samples = patterns.samples();
    return samples.tolerances().explain(combination(proof, problem), multipliers, problem.bias())
        && samples.rowSpace(problem.bias(), () -> {}).leavesOut();
  }

  /**
   * A number that no stability under these weights lies below; NaN if they are malformed, or
   * outside the domain.
   */
  public static double lowestStability(Separable proof, Problem problem) {
    return lowestStability(proof, problem, Double.POSITIVE_INFINITY);
  }

  /** A stability that is surely above {@code enough} is not looked at closely. */
  private static double lowestStability(Separable proof, Problem problem, double enough) {
    PatternMatrix patterns = matrix(problem);
    double[] weights = proof.weights();
    double bias = proof.bias();
    int dimension = patterns.dimension();
    double norm = norm(weights);
    if (weights.length != dimension
        || !areIn(problem.domain(), weights)
        || (bias != 0 && !problem.bias())
        || !(norm > SMALLEST && norm < LARGEST && Math.abs(bias) < LARGEST)) {
      return Double.NaN;
    }
    double ample = enough * norm * (1 + SHARP);
    double[] fields = new double[problem.count()];
    double[] magnitudes = new double[fields.length];
    Sums sums = Sums.of(patterns);
    Split.over(
        fields.length,
        sums.step(),
        nanos(problem),
        (from, to) -> {
          sums.addFields(weights, from, to, fields, magnitudes);
          for (int i = from; i < to; i++) {
            fields[i] = lowestField(patterns, i, weights, bias, ample, fields[i], magnitudes[i]);
          }
        });
    double lowest = Double.POSITIVE_INFINITY;
    for (double field : fields) {
      lowest = Math.min(lowest, field);
    }
    double stability = (lowest - Double.MIN_NORMAL) / norm;
    return stability - relativeError(dimension) * Math.abs(stability);
  }

  private static boolean areIn(Domain domain, double[] weights) {
    return switch (domain) {
      case Domain.Spherical _ -> true;
      case Domain.Binary _ -> areSigns(weights);
    };
  }

  private static boolean areSigns(double[] weights) {
    for (double weight : weights) {
      if (Math.abs(weight) != 1) {
        return false;
      }
    }
    return true;
  }

  /** A margin that these multipliers prove no weights to exceed; NaN if they are malformed. */
  public static double marginBound(NotSeparable proof, Problem problem) {
    Bound bound = bound(proof.multipliers(), problem);
    return bound.error() > Ties.SHARE_OF_KAPPA / 10 * bound.norm
        ? Math.min(bound.margin(), preciseBound(proof, problem, bound))
        : bound.margin();
  }

  private static double[] combination(NotSeparable proof, Problem problem) {
    return PreciseCombination.of(proof.multipliers(), matrix(problem), problem.bias());
  }

  private static double preciseBound(NotSeparable proof, Problem problem, Bound plain) {
    double error = relativeError(2 * problem.count());
    return norm(combination(proof, problem)) * (1 + relativeError(problem.patterns().dimension()))
        + error * error * plain.magnitude;
  }

  /** The field, less the most that rounding can have added. The two sums leave out the bias. */
  private static double lowestField(
      PatternMatrix patterns,
      int pattern,
      double[] weights,
      double bias,
      double ample,
      double sum,
      double magnitudes) {
    double field = sum + bias * patterns.label(pattern);
    double magnitude = magnitudes + Math.abs(bias);
    double error = relativeError(weights.length);
    if (field - error * magnitude > ample
        || error * magnitude <= SHARP * Math.abs(field)
        || magnitude < SMALLEST) {
      return field - error * magnitude;
    }
    field = preciseField(patterns, pattern, weights, bias);
    return field - relativeError(0) * Math.abs(field) - error * error * magnitude;
  }

  /**
   * The field as if in twice the precision, by keeping each product's and each sum's error (Ogita,
   * Rump and Oishi's Dot2). It is within one rounding of itself, and the square of the usual bound.
   */
  private static double preciseField(
      PatternMatrix patterns, int pattern, double[] weights, double bias) {
    double[] row = new double[weights.length];
    patterns.row(pattern, row);
    double field = bias * patterns.label(pattern);
    double errors = 0;
    for (int j = 0; j < row.length; j++) {
      double term = row[j] * weights[j];
      double sum = field + term;
      errors +=
          PreciseCombination.additionError(field, term, sum) + Math.fma(row[j], weights[j], -term);
      field = sum;
    }
    return field + errors;
  }

  /**
   * The lengths of sum(l x) and of sum(l |x|), and that of the patterns which the multipliers use.
   *
   * @param roundings how often normalising and summing each round
   */
  private record Bound(double norm, double magnitude, int roundings, double length) {
    static final Bound NONE = new Bound(Double.NaN, Double.NaN, 0, Double.NaN);

    double error() {
      return relativeError(roundings) * magnitude;
    }

    double margin() {
      return norm + error();
    }
  }

  private static Bound bound(double[] multipliers, Problem problem) {
    PatternMatrix patterns = matrix(problem);
    if (multipliers.length != problem.count()
        || !Multipliers.normalise(multipliers, patterns, problem.bias())) {
      return Bound.NONE;
    }
    int dimension = patterns.dimension();
    Sums sums = Sums.of(patterns);
    Columns columns = new Columns(dimension);
    Split.over(
        dimension,
        SLICE,
        nanos(problem),
        (from, to) -> {
          for (int first = from; first < to; first += SLICE) {
            for (int top = 0; top < multipliers.length; top += BLOCK) {
              int end = Math.min(multipliers.length, top + BLOCK);
              int width = Math.min(SLICE, to - first);
              columns.add(sums.columns(multipliers, top, end, first, width), first);
            }
          }
        });
    int support = 0;
    for (double multiplier : multipliers) {
      support += multiplier > 0 ? 1 : 0;
    }
    double length = Math.sqrt(total(columns.squares) / support);
    if (length < SMALLEST && total(columns.magnitudes) > 0) {
      return Bound.NONE;
    }
    return new Bound(
        norm(columns.sums) * (1 + relativeError(dimension)),
        norm(columns.magnitudes),
        Math.min(support, BLOCK + multipliers.length / BLOCK),
        length);
  }

  private static PatternMatrix matrix(Problem problem) {
    return Handles.open(problem.patterns());
  }

  private static double nanos(Problem problem) {
    return 0.4 * problem.count() * problem.patterns().dimension();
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
