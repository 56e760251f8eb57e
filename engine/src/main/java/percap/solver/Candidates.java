package percap.solver;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.kernel.Kernels;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/** Tells, quickly and with room to spare, when a solver's state would pass the proof checker. */
final class Candidates {
  /** Shares of the patterns' length. Between them, a margin may be given either verdict. */
  private static final double CLEARANCE = ProofChecker.TOLERANCE / 10;

  private static final double TIE = ProofChecker.TOLERANCE / 2;

  private final Constraints constraints;
  private final Problem problem;
  private final int inputs;
  private final double[] clipped;
  private final double[] sum;

  Candidates(Constraints constraints) {
    this.constraints = constraints;
    problem = constraints.problem;
    inputs = problem.patterns().dimension();
    clipped = Kernels.doubles(problem.count());
    sum = Kernels.doubles(constraints.dimension);
  }

  /** Turns weights over the constraints' coordinates into a verdict's. */
  static Separable proof(Constraints constraints, double[] weights) {
    int inputs = constraints.problem.patterns().dimension();
    double norm = norm(weights, inputs);
    double[] unit = new double[inputs];
    for (int j = 0; j < inputs; j++) {
      unit[j] = weights[j] / norm;
    }
    double bias = constraints.problem.bias() ? constraints.biasScale * weights[inputs] / norm : 0;
    return new Separable(unit, bias);
  }

  /**
   * The finding, if the first {@code count} patterns share a label and a bias alone stores them.
   */
  @Nullable Finding oneLabel(int count) {
    int label = problem.patterns().label(0);
    int same = 0;
    while (problem.bias() && same < problem.count() && problem.patterns().label(same) == label) {
      same++;
    }
    if (same < count) {
      return null;
    }
    double[] weights = new double[inputs];
    weights[0] = 1;
    double longest = constraints.length * Math.sqrt(problem.patterns().count());
    return new Finding(new Separable(weights, 2 * label * (longest + problem.kappa())), same);
  }

  /** The finding, if the weights store at least {@code count} patterns. */
  @Nullable Finding separable(double[] weights, double[] fields, int count) {
    double needed = (problem.kappa() + CLEARANCE * constraints.length) * norm(weights, inputs);
    int stored = 0;
    while (needed > 0 && stored < problem.count() && fields[stored] > needed) {
      stored++;
    }
    return stored < count ? null : new Finding(proof(constraints, weights), stored);
  }

  /** The length to which multipliers that sum to 1 must bring their combination. */
  double bound() {
    return problem.kappa() + TIE * constraints.length;
  }

  /**
   * The finding, if the multipliers, whose combination is near {@code weights}, bound the margin.
   */
  @Nullable Finding notSeparable(double[] multipliers, double[] weights, int count) {
    double limit = bound();
    double total = 0;
    double negative = 0;
    for (int i = 0; i < count; i++) {
      total += clip(multipliers[i]);
      negative += clip(multipliers[i]) - multipliers[i];
    }
    return norm(weights, inputs) <= limit * total && negative * constraints.length <= 10 * limit
        ? notSeparable(multipliers, count)
        : null;
  }

  /** The finding, if the multipliers, which sum to about 1, bound the margin. */
  @Nullable Finding notSeparable(double[] multipliers, int count) {
    double[] totals = new double[2];
    for (int i = 0; i < count; i++) {
      clipped[i] = clip(multipliers[i]);
      totals[side(i)] += clipped[i];
    }
    int used = 0;
    for (int i = 0; i < count; i++) {
      clipped[i] /= problem.bias() ? 2 * totals[side(i)] : totals[0];
      used = clipped[i] > 0 ? i + 1 : used;
    }
    Arrays.fill(clipped, count, clipped.length, 0);
    constraints.combine(clipped, count, sum);
    return norm(sum, inputs) <= bound() && used > 0
        ? new Finding(new NotSeparable(Arrays.copyOf(clipped, used)), used)
        : null;
  }

  private static double clip(double multiplier) {
    return multiplier > -Tableau.NEGATIVE ? multiplier : 0;
  }

  private int side(int pattern) {
    return problem.bias() && problem.patterns().label(pattern) < 0 ? 1 : 0;
  }

  private static double norm(double[] vector, int inputs) {
    double squares = 0;
    for (int j = 0; j < inputs; j++) {
      squares += vector[j] * vector[j];
    }
    return Math.sqrt(squares);
  }
}
