package percap.solver;

import percap.internal.binary.Enumeration;
import percap.internal.linear.Stabilities;
import percap.internal.rank.RankGuard;
import percap.internal.search.MarginBounds;
import percap.internal.search.ProvedBracket;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Domain;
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

  /** Decides for spherical weights, with no margin and no bias. */
  public static Verdict decide(Patterns patterns) {
    return decide(Problem.of(patterns));
  }

  /**
   * Decides whether all of the problem's patterns can be stored.
   *
   * @throws IllegalArgumentException for binary weights, where an exhaustive search that finds none
   *     has no proof to return; {@link #threshold} answers for them
   */
  public static Verdict decide(Problem problem) {
    return switch (problem.domain()) {
      case Domain.Spherical _ -> RankGuard.decide(problem, SearchMonitor.current());
      case Domain.Binary _ -> throw withoutMultipliers("a verdict");
    };
  }

  /**
   * Finds the largest margin. The problem's kappa plays no part.
   *
   * @throws IllegalArgumentException for binary weights, whose margin no multipliers bound tightly
   */
  public static Margin maximiseMargin(Problem problem) {
    MarginBounds found =
        switch (problem.domain()) {
          case Domain.Spherical _ -> RankGuard.maximiseMargin(problem, SearchMonitor.current());
          case Domain.Binary _ -> throw withoutMultipliers("the largest margin");
        };
    return new Margin(found.verdict(), found.value(), found.bound(), found.support());
  }

  /**
   * Finds how many of the problem's patterns, taken in order, can be stored. Binary weights are
   * searched exhaustively, in a time that grows exponentially with N.
   *
   * @throws IllegalArgumentException for binary weights, if an input is not +-1 or N is above 62
   */
  public static Threshold threshold(Problem problem) {
    SearchMonitor monitor = SearchMonitor.current();
    ProvedBracket found =
        switch (problem.domain()) {
          case Domain.Spherical _ -> RankGuard.threshold(problem, monitor);
          case Domain.Binary _ ->
              Enumeration.threshold(problem::prefix, 1, problem.count(), problem.count(), monitor);
        };
    return found.as(Threshold::new);
  }

  /** Each pattern's stability under these weights: label (input . w + b) / |w|. */
  public static double[] stabilities(Problem problem, Separable weights) {
    return Stabilities.of(problem, weights);
  }

  /** The margin that these multipliers prove no weights to exceed, in the patterns' own units. */
  public static double marginBound(Problem problem, NotSeparable multipliers) {
    return ProofChecker.marginBound(multipliers, problem);
  }

  private static IllegalArgumentException withoutMultipliers(String wanted) {
    return new IllegalArgumentException(
        "the domain is binary, for which %s cannot be proved, since an exhaustive search leaves no multipliers; the threshold tells exactly how many of the patterns can be stored at a given kappa"
            .formatted(wanted));
  }
}
