package percap.internal.binary;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import percap.internal.search.ProvedBracket;
import percap.internal.search.ThresholdSearch;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;

/**
 * Exact answers for weights of +-1 on patterns of +-1, without a bias. A pattern is stored if
 * {@code w . x / sqrt(N)} is above kappa, so a tie is an error.
 *
 * <p>Each call shares its work with the idle workers of the caller's pool. No result depends on the
 * threads or on the kernels. Other inputs, a bias, or an N above {@link #LARGEST_DIMENSION} get an
 * {@link IllegalArgumentException}.
 */
public final class Enumeration {
  /** The number of weight vectors must fit in a long. */
  public static final int LARGEST_DIMENSION = 62;

  private Enumeration() {}

  /** Entry e, up to the number of patterns, is how many of the 2^N vectors make e errors. */
  public static long[] errors(Problem problem, SearchMonitor monitor) {
    HammingProblem hamming = HammingProblem.of(problem);
    monitor.enter(SearchMonitor.Stage.ENUMERATING);
    return new ErrorCount(hamming, monitor).histogram();
  }

  /** The number of vectors without an error, at far less cost than all {@link #errors}. */
  public static long solutions(Problem problem, SearchMonitor monitor) {
    HammingProblem hamming = HammingProblem.of(problem);
    monitor.enter(SearchMonitor.Stage.ENUMERATING);
    return BranchAndBound.run(hamming, problem.count(), true, monitor).solutions();
  }

  /** A solution that {@link ProofChecker} accepts; empty if the exhaustive search finds none. */
  public static Optional<Verdict.Separable> find(Problem problem, SearchMonitor monitor) {
    HammingProblem hamming = HammingProblem.of(problem);
    monitor.enter(SearchMonitor.Stage.ENUMERATING);
    return BranchAndBound.run(hamming, problem.count(), false, monitor).first().stream()
        .mapToObj(weights -> checked(weights, problem, monitor))
        .findFirst();
  }

  /**
   * The exact threshold of an endless sequence, in groups. Each search asks for one group more than
   * the best weights so far store, until one finds nothing. The iterations are the bounds computed.
   *
   * @param first gives the problem of the first so many groups
   * @param group patterns in a group
   * @param limit the count at which to give up
   * @param guess decides only how many groups are drawn at first
   */
  public static ProvedBracket threshold(
      IntFunction<Problem> first, int group, int limit, int guess, SearchMonitor monitor) {
    if (group < 1 || limit < 1) {
      throw new IllegalArgumentException(
          "group is " + group + " and limit is " + limit + "; each must be 1 or more");
    }
    long best = 0;
    long iterations = 0;
    int drawn = Math.min(limit, ThresholdSearch.lookAhead(Math.max(1, guess), 1));
    while (true) {
      monitor.enter(SearchMonitor.Stage.DRAWING);
      Problem problem = first.apply(drawn);
      HammingProblem hamming = HammingProblem.of(problem);
      monitor.enter(SearchMonitor.Stage.ENUMERATING);
      int low = hamming.storedPrefix(best) / group;
      while (low < drawn) {
        BranchAndBound.Result found =
            BranchAndBound.run(hamming, (low + 1) * group, false, monitor);
        iterations += found.bounds();
        if (found.first().isEmpty()) {
          break;
        }
        best = found.first().getAsLong();
        low = hamming.storedPrefix(best) / group;
      }
      if (low < drawn || drawn == limit) {
        Optional<Verdict.Separable> weights =
            low > 0
                ? Optional.of(checked(best, problem.prefix(low * group), monitor))
                : Optional.empty();
        OptionalInt high = low < limit ? OptionalInt.of(low + 1) : OptionalInt.empty();
        return new ProvedBracket(low, high, false, iterations, weights, Optional.empty());
      }
      drawn = (int) Math.min(limit, 2L * drawn);
    }
  }

  /** What {@link #errors} takes. Like the other costs, it is finite for any N. */
  public static CostEstimate costOfErrors(int dimension, int patterns) {
    return cost(dimension, patterns, 0).ofErrors();
  }

  /**
   * What {@link #solutions} takes on independent patterns, and the most that {@link #find} does.
   */
  public static CostEstimate costOfSolutions(int dimension, int patterns, double kappa) {
    return cost(dimension, patterns, kappa).ofSolutions();
  }

  /** What a {@link #threshold} near so many patterns takes. */
  public static CostEstimate costOfThreshold(int dimension, int expectedPatterns, double kappa) {
    return cost(dimension, expectedPatterns, kappa).ofThreshold();
  }

  private static EnumerationCost cost(int dimension, int patterns, double kappa) {
    return new EnumerationCost(dimension, patterns, HammingProblem.radius(dimension, kappa));
  }

  private static Verdict.Separable checked(long bits, Problem problem, SearchMonitor monitor) {
    monitor.enter(SearchMonitor.Stage.CHECKING);
    double[] weights = new double[problem.patterns().dimension()];
    Arrays.setAll(weights, j -> HammingProblem.entry(bits, j));
    Verdict.Separable proof = new Verdict.Separable(weights, 0);
    if (!ProofChecker.proves(proof, problem.withDomain(Domain.BINARY))) {
      throw new IllegalStateException("the checker refused the enumerated weights: " + proof);
    }
    return proof;
  }
}
