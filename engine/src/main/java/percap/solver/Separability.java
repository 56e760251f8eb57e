package percap.solver;

import static percap.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import percap.kernel.Kernels;
import percap.parallel.Split;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * What a perceptron can store, with checked proofs. These calls are safe on any thread, and run on
 * the caller's. {@code percap.run.Solver} has them with a pool, progress and cancellation.
 */
public final class Separability {
  private Separability() {}

  /** Decides with no margin and no bias. */
  public static Verdict decide(Patterns patterns) {
    return decide(Problem.of(patterns));
  }

  /** Decides whether all of the problem's patterns can be stored. */
  public static Verdict decide(Problem problem) {
    return decide(problem, Activity.unwatched());
  }

  /** Finds the largest margin. The problem's kappa plays no part. */
  public static Margin maximiseMargin(Problem problem) {
    return maximiseMargin(problem, Activity.unwatched());
  }

  /** Finds how many of the problem's patterns, taken in order, can be stored. */
  public static Threshold threshold(Problem problem) {
    return threshold(problem, Activity.unwatched());
  }

  /** Each pattern's stability under these weights: label (input . w + b) / |w|. */
  public static double[] stabilities(Problem problem, Separable weights) {
    Patterns patterns = problem.patterns();
    int dimension = patterns.dimension();
    if (weights.weights().length != dimension) {
      throw new IllegalArgumentException(
          weights.weights().length + " weights for " + dimension + " inputs");
    }
    double[] padded = Arrays.copyOf(weights.weights(), Kernels.padded(dimension));
    double norm = Math.sqrt(DOUBLES.dot(padded, padded, dimension));
    double[] stabilities = new double[problem.count()];
    Split.over(
        stabilities.length,
        1,
        0.5 * stabilities.length * dimension,
        (from, to) -> {
          double[] row = new double[padded.length];
          for (int i = from; i < to; i++) {
            patterns.row(i, row);
            double field = DOUBLES.dot(row, padded, dimension) + patterns.label(i) * weights.bias();
            stabilities[i] = field / norm;
          }
        });
    return stabilities;
  }

  /** The margin that these multipliers prove no weights to exceed, in the patterns' own units. */
  public static double marginBound(Problem problem, NotSeparable multipliers) {
    return MarginSearch.bound(multipliers, problem);
  }

  /** As {@link #decide(Problem)}, for the engine's own use. */
  public static Verdict decide(Problem problem, Activity activity) {
    return decide(problem, new BitSet(), activity);
  }

  /**
   * The same for a series of problems on the same rows. {@code telling} gathers those that matter.
   */
  public static Verdict decide(Problem problem, BitSet telling, Activity activity) {
    RowSample sample = new RowSample(problem, telling);
    while (!sample.isWhole()) {
      Verdict verdict = Decision.of(sample.problem(), activity);
      if (verdict instanceof NotSeparable proof) {
        return checked(sample.spread(proof), problem);
      }
      if (!(verdict instanceof Separable proof)) {
        return verdict;
      }
      double[] others = sample.others(proof);
      if (RowSample.least(others) > problem.kappa() && ProofChecker.proves(proof, problem)) {
        return proof;
      }
      sample.grow(others);
    }
    return Decision.of(problem, activity);
  }

  /** As {@link #maximiseMargin(Problem)}, for the engine's own use. */
  public static Margin maximiseMargin(Problem given, Activity activity) {
    Problem problem = given.withKappa(0);
    RowSample sample = new RowSample(problem, new BitSet());
    while (!sample.isWhole()) {
      Margin margin = MarginSearch.of(sample.problem(), activity);
      Optional<NotSeparable> support = margin.support().map(sample::spread);
      if (!(margin.verdict() instanceof Separable proof)) {
        Verdict verdict =
            margin.verdict() instanceof NotSeparable
                ? checked(support.orElseThrow(), problem)
                : margin.verdict();
        return new Margin(verdict, Double.NaN, margin.bound(), support);
      }
      double[] others = sample.others(proof);
      if (RowSample.least(others) >= (1 - Margin.ACCURACY / 10) * margin.value()) {
        double value = ProofChecker.lowestStability(proof, problem);
        if (value > 0) {
          return new Margin(proof, value, margin.bound(), support);
        }
      }
      sample.grow(others);
    }
    return MarginSearch.of(problem, activity);
  }

  /** As {@link #threshold(Problem)}, for the engine's own use. */
  public static Threshold threshold(Problem problem, Activity activity) {
    Units units = Units.forVerdict(problem);
    ThresholdSearch search = new ThresholdSearch(1, 1, problem.count(), activity);
    int guess = (int) Math.min(problem.count(), 2L * problem.patterns().dimension());
    Threshold found = search.along(units.problem()::prefix, guess);
    int low = 0;
    int high = problem.count() + 1;
    for (Finding end : search.findings()) {
      // The search has checked its findings in its own units, but confirmed no conflict.
      boolean proved =
          units.problem().equals(problem)
              && (end.verdict() instanceof Separable || problem.kappa() > 0);
      switch (proved
          ? end.verdict()
          : Decision.accept(units, end.verdict(), end.count(), activity)) {
        case Separable _ -> low = end.count();
        case NotSeparable _ -> high = end.count();
        case Undecided _ -> {}
        case null -> {}
      }
    }
    // Only a thin case leaves a gap.
    boolean undecided = false;
    while (low + 1 < high && !undecided) {
      int count = (low + high) >>> 1;
      switch (decide(problem.prefix(count), activity)) {
        case Separable _ -> low = count;
        case NotSeparable _ -> high = count;
        case Undecided _ -> undecided = true;
      }
    }
    OptionalInt refuted = high > problem.count() ? OptionalInt.empty() : OptionalInt.of(high);
    return new Threshold(low, refuted, undecided, found.iterations());
  }

  private static Verdict checked(Verdict verdict, Problem problem) {
    return ProofChecker.proves(verdict, problem)
        ? verdict
        : new Undecided("the solver's answer did not pass the proof checker");
  }
}
