package percap.solver;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import java.util.BitSet;
import percap.internal.kernel.Kernels;
import percap.internal.rank.RankGuard;
import percap.internal.search.PrefixSearch;
import percap.internal.search.RowGeneration;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Split;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/**
 * What a perceptron can store, with checked proofs. These calls are safe on any thread, and run on
 * the caller's. {@code percap.run.Solver} has them with a pool, progress and cancellation.
 *
 * <p>Directions that only the rounding of a caller's values makes are ignored: see {@link Rank}.
 */
public final class Separability {
  private Separability() {}

  /** Decides with no margin and no bias. */
  public static Verdict decide(Patterns patterns) {
    return decide(Problem.of(patterns));
  }

  /** Decides whether all of the problem's patterns can be stored. */
  public static Verdict decide(Problem problem) {
    return decide(problem, SearchMonitor.unwatched());
  }

  /** Finds the largest margin. The problem's kappa plays no part. */
  public static Margin maximiseMargin(Problem problem) {
    return maximiseMargin(problem, SearchMonitor.unwatched());
  }

  /** Finds how many of the problem's patterns, taken in order, can be stored. */
  public static Threshold threshold(Problem problem) {
    return threshold(problem, SearchMonitor.unwatched());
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
    return ProofChecker.marginBound(multipliers, problem);
  }

  /** As {@link #decide(Problem)}, for the engine's own use. */
  public static Verdict decide(Problem problem, SearchMonitor activity) {
    return RankGuard.of(problem, activity)
        .map(RankGuard::decide)
        .orElseGet(() -> RowGeneration.decide(problem, activity));
  }

  /**
   * For the engine's own use: decides one of a series of problems on the same rows, with the values
   * taken literally. {@code telling} gathers the rows that matter.
   */
  public static Verdict decideLiterally(Problem problem, BitSet telling, SearchMonitor activity) {
    return RowGeneration.decide(problem, telling, activity);
  }

  /** As {@link #maximiseMargin(Problem)}, for the engine's own use. */
  public static Margin maximiseMargin(Problem given, SearchMonitor activity) {
    Problem problem = given.withKappa(0);
    return RankGuard.of(problem, activity)
        .map(RankGuard::maximiseMargin)
        .orElseGet(() -> RowGeneration.maximiseMargin(problem, activity));
  }

  /** As {@link #threshold(Problem)}, for the engine's own use. */
  public static Threshold threshold(Problem problem, SearchMonitor activity) {
    return RankGuard.of(problem, activity)
        .map(RankGuard::threshold)
        .orElseGet(() -> PrefixSearch.of(problem, activity).threshold());
  }
}
