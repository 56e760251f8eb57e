package percap.internal.linear;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.internal.checking.Ties;
import percap.internal.kernel.Kernels;
import percap.proof.Problem;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/** Tells, quickly and with room to spare, when a solver's state would pass the proof checker. */
public final class ProofScreen {
  /** Multipliers, which sum to about 1, count as negative below this. */
  public static final double NEGATIVE = -1e-14;

  /** Shares of the checker's tolerance. Between them, a margin may be given either verdict. */
  private static final double CLEARANCE = 0.1;

  private static final double TIE = 0.5;

  private final PatternOperator constraints;
  private final Problem problem;
  private final int inputs;
  private final double tolerance;
  private final double[] clipped;
  private final double[] sum;

  public ProofScreen(PatternOperator constraints) {
    this.constraints = constraints;
    problem = constraints.problem;
    inputs = problem.patterns().dimension();
    tolerance = Ties.tolerance(constraints.patterns, problem.kappa(), constraints.length);
    clipped = Kernels.doubles(problem.count());
    sum = Kernels.doubles(constraints.dimension);
  }

  /** Turns weights over the constraints' coordinates into a verdict's. */
  public static Separable proof(PatternOperator constraints, double[] weights) {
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
  public @Nullable UncheckedVerdict oneLabel(int count) {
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
    return new UncheckedVerdict(
        new Separable(weights, 2 * label * (longest + problem.kappa())), same);
  }

  /** As below, with fields that are yet to be found. */
  public @Nullable UncheckedVerdict separable(double[] weights, int count) {
    double[] fields = Kernels.doubles(problem.count());
    constraints.fields(weights, problem.count(), fields);
    return separable(weights, fields, count);
  }

  /** The finding, if the weights store at least {@code count} patterns. */
  public @Nullable UncheckedVerdict separable(double[] weights, double[] fields, int count) {
    double needed = (problem.kappa() + CLEARANCE * tolerance) * norm(weights, inputs);
    int stored = 0;
    while (needed > 0
        && stored < problem.count()
        && fields[stored] > needed * constraints.levels[stored]) {
      stored++;
    }
    return stored < count ? null : new UncheckedVerdict(proof(constraints, weights), stored);
  }

  /** The length to which multipliers that sum to 1 must bring their combination. */
  public double limit() {
    return problem.kappa() + TIE * tolerance;
  }

  /**
   * The finding, if the multipliers, whose combination is near {@code weights}, bound the margin.
   */
  public @Nullable UncheckedVerdict notSeparable(
      double[] multipliers, double[] weights, int count) {
    double limit = limit();
    double total = 0;
    double negative = 0;
    for (int i = 0; i < count; i++) {
      total += clip(multipliers[i]) * constraints.levels[i];
      negative += clip(multipliers[i]) - multipliers[i];
    }
    return norm(weights, inputs) <= limit * total && negative * constraints.length <= 10 * limit
        ? notSeparable(multipliers, count)
        : null;
  }

  /** The finding, if the multipliers, which sum to about 1, bound the margin. */
  public @Nullable UncheckedVerdict notSeparable(double[] multipliers, int count) {
    if (!(bound(multipliers, count) <= limit())) {
      return null;
    }
    int used = count;
    while (clipped[used - 1] == 0) {
      used--;
    }
    return new UncheckedVerdict(multipliers(used), used);
  }

  /** The weights with the bias that gives them their largest margin, and that margin. */
  public Weighed weigh(double[] weights, double[] fields) {
    double[] lowest = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
    for (int i = 0; i < problem.count(); i++) {
      lowest[PatternOperator.side(problem, i)] =
          Math.min(
              lowest[PatternOperator.side(problem, i)], fields[i] / constraints.patterns.level(i));
    }
    double[] best = weights.clone();
    if (problem.bias()) {
      best[inputs] += (lowest[1] - lowest[0]) / 2 / constraints.biasScale;
      lowest[0] = (lowest[0] + lowest[1]) / 2;
    }
    double norm = norm(weights, inputs);
    return new Weighed(
        proof(constraints, best), norm > 0 ? lowest[0] / norm : Double.NEGATIVE_INFINITY);
  }

  public record Weighed(Separable weights, double margin) {}

  /** Clips and balances multipliers that sum to about 1, and returns the margin that they bound. */
  public double bound(double[] multipliers, int count) {
    double[] totals = new double[2];
    for (int i = 0; i < count; i++) {
      clipped[i] = clip(multipliers[i]);
      totals[PatternOperator.side(problem, i)] += clipped[i] * constraints.patterns.level(i);
    }
    for (int i = 0; i < count; i++) {
      clipped[i] /= problem.bias() ? 2 * totals[PatternOperator.side(problem, i)] : totals[0];
    }
    Arrays.fill(clipped, count, clipped.length, 0);
    constraints.combine(clipped, count, sum);
    return norm(sum, inputs);
  }

  /**
   * The first of the multipliers that {@link #bound(double[], int)} was last given, as it made
   * them.
   */
  public NotSeparable multipliers(int count) {
    return new NotSeparable(Arrays.copyOf(clipped, count));
  }

  private static double clip(double multiplier) {
    return multiplier > -NEGATIVE ? multiplier : 0;
  }

  private static double norm(double[] vector, int inputs) {
    double squares = 0;
    for (int j = 0; j < inputs; j++) {
      squares += vector[j] * vector[j];
    }
    return Math.sqrt(squares);
  }
}
