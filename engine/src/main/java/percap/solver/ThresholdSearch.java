package percap.solver;

import java.util.OptionalInt;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Finds the first prefix of a sequence of patterns that is not separable. The {@link Scout} guesses
 * it, {@link NearestPoint} decides the prefixes around the guess, and the two verdicts that are
 * left at the end go to the proof checker.
 */
public final class ThresholdSearch {
  private final Problem problem;
  private final int group;
  private @Nullable Finding separable;
  private @Nullable Finding notSeparable;
  private boolean undecided;
  private long iterations;

  private ThresholdSearch(Problem problem, int group) {
    this.problem = problem;
    this.group = group;
  }

  /**
   * Searches an endless sequence. All counts are in groups.
   *
   * @param sequence gives the problem of the first so many groups
   * @param group patterns in a group
   * @param guess where to start; it changes only the time taken
   * @param limit the count at which to give up
   */
  public static Threshold along(IntFunction<Problem> sequence, int group, int guess, int limit) {
    long iterations = 0;
    int start = Math.clamp(guess, 1, limit);
    while (true) {
      int count = Math.min(limit, lookAhead(start));
      Threshold found = within(sequence.apply(count), group, start);
      iterations += found.iterations();
      if (found.high().isPresent() || found.undecided() || count == limit) {
        return new Threshold(found.low(), found.high(), found.undecided(), iterations);
      }
      start = (int) Math.min(limit, count + count / 4L);
    }
  }

  /** How many groups {@link #along} draws for a guess: thresholds scatter by its square root. */
  public static int lookAhead(int guess) {
    return (int) Math.min(Integer.MAX_VALUE, guess + 8 + 3.5 * Math.sqrt(guess));
  }

  /** The memory that a search among so many patterns needs, the patterns included. */
  public static long bytes(int patterns, int dimension, boolean binary) {
    double active = Math.min(patterns, dimension) + 16.0;
    double working = Math.min(patterns, 64 + 4 * Math.pow(active, 0.75));
    double stored = (double) Patterns.bytes(patterns, dimension, binary);
    double data = stored + (binary ? 2 * stored : 8.0 * dimension * (active + working));
    double factor = 4 * active * active + 8 * active * working + 4 * working * working;
    return (long) (data + factor + 150.0 * (patterns + dimension));
  }

  static Threshold within(Problem problem, int group, int guess) {
    ThresholdSearch search = new ThresholdSearch(problem, group);
    search.run(guess);
    return search.checked();
  }

  private void run(int guess) {
    Constraints constraints = new Constraints(problem);
    Scout scout = new Scout(constraints, guess * group);
    scout.explore(true);
    iterations = scout.iterations();
    if (scout.storesAll()) {
      Verdict easy = Candidates.proof(constraints, scout.weights());
      if (ProofChecker.proves(easy, problem)) {
        separable = new Finding(easy, problem.count());
        return;
      }
    }
    int groups = problem.count() / group;
    int probe = Math.max(1, scout.count() / group);
    NearestPoint solver = new NearestPoint(constraints, scout.ranking(probe * group));
    // The guess is rarely more than a few patterns out, and short moves need the fewest pivots.
    for (double stride = 0.7; !undecided && low() + 1 < high() && low() < groups; stride *= 1.4) {
      Finding finding = solver.decide(probe * group);
      switch (finding.verdict()) {
        case Separable _ -> separable = finding;
        case NotSeparable _ -> notSeparable = finding;
        case Undecided _ -> undecided = true;
      }
      int move = (int) Math.ceil(stride);
      if (separable != null && notSeparable != null) {
        probe = (low() + high()) >>> 1;
      } else {
        probe = separable != null ? Math.min(groups, low() + move) : Math.max(1, high() - move);
      }
    }
    iterations += solver.pivots();
  }

  private int low() {
    return separable == null ? 0 : separable.count() / group;
  }

  private int high() {
    return notSeparable == null ? Integer.MAX_VALUE : Math.ceilDiv(notSeparable.count(), group);
  }

  /** Drops whatever the checker does not accept. */
  private Threshold checked() {
    if (notSeparable != null && !isProved(notSeparable)) {
      notSeparable = null;
      undecided = true;
    }
    if (separable != null && !isProved(separable)) {
      separable = null;
      undecided = true;
    }
    // Within the tolerance for ties both proofs can hold. Weights prove their claim outright.
    int high = Math.max(high(), low() + 1);
    OptionalInt found = notSeparable == null ? OptionalInt.empty() : OptionalInt.of(high);
    return new Threshold(low(), found, undecided, iterations);
  }

  private boolean isProved(Finding finding) {
    return ProofChecker.proves(finding.verdict(), problem.prefix(finding.count()));
  }
}
