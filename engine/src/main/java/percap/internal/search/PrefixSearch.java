package percap.internal.search;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import percap.internal.conditioning.CoordinateChange;
import percap.internal.conditioning.Decorrelation;
import percap.internal.conditioning.Rescaling;
import percap.internal.handles.Handles;
import percap.internal.linear.UncheckedVerdict;
import percap.internal.samples.AffinePatterns;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Finds the threshold of one problem's patterns, taken literally, in units that suit the search.
 */
public final class PrefixSearch {
  /** Has the last word on the first so many patterns. */
  public interface Judge {
    Verdict decide(int count);

    /** {@code found} is a checked verdict on the problem that is searched. */
    default Verdict review(Verdict found, int count) {
      return found;
    }
  }

  /** Ends a slow search of correlated columns, which is then repeated in better coordinates. */
  private static final class Correlated extends RuntimeException {
    private static final long serialVersionUID = 1;

    Correlated() {
      super(null, null, false, false);
    }
  }

  /** The nanoseconds for each entry after which a search is slow: about twice the usual. */
  private static final double PATIENCE = 100;

  private static final double PATIENCE_PER_INPUT = 0.05;

  private final Problem problem;
  private final Judge judge;
  private int low;
  private int high;
  private boolean undecided;
  private long iterations;
  private @Nullable Separable weights;
  private @Nullable NotSeparable multipliers;

  private PrefixSearch(Problem problem, Judge judge) {
    this.problem = problem;
    this.judge = judge;
    high = problem.count() + 1;
  }

  public static PrefixSearch of(Problem problem, SearchMonitor monitor) {
    return of(problem, count -> RowGeneration.decide(problem.prefix(count), monitor), monitor);
  }

  public static PrefixSearch of(Problem problem, Judge judge, SearchMonitor monitor) {
    PrefixSearch search = new PrefixSearch(problem, judge);
    search.closeGap(search.searchInUnits(monitor));
    return search;
  }

  public ProvedBracket threshold() {
    OptionalInt refuted = high > problem.count() ? OptionalInt.empty() : OptionalInt.of(high);
    return new ProvedBracket(
        low,
        refuted,
        undecided,
        iterations,
        Optional.ofNullable(weights),
        Optional.ofNullable(multipliers));
  }

  /** Returns where the threshold lies in those units. */
  private int searchInUnits(SearchMonitor monitor) {
    Rescaling rescaling = Rescaling.forVerdict(problem);
    int inputs = rescaling.problem().patterns().dimension();
    Problem head = rescaling.problem().prefix((int) Math.min(problem.count(), 3L * inputs + 50));
    Runnable giveUp =
        () -> {
          if (Handles.open(problem.patterns()) instanceof AffinePatterns
              && Decorrelation.helpsIfSlow(head)) {
            throw new Correlated();
          }
        };
    double patience = (PATIENCE + PATIENCE_PER_INPUT * inputs) * 2 * inputs * inputs;
    int found;
    try {
      found =
          monitor.watching(
              giveUp, patience, () -> search(rescaling, rescaling.problem(), it -> it, monitor));
    } catch (Correlated _) {
      CoordinateChange change = new Decorrelation(head, monitor).rescaled();
      found = search(rescaling, change.problem(), change::restore, monitor);
    }
    if (low + 1 < high) {
      monitor.meetDegeneracy();
    }
    return found;
  }

  /** {@code restore} turns a verdict on the searched problem into one in these units. */
  private int search(
      Rescaling rescaling,
      Problem searched,
      UnaryOperator<Verdict> restore,
      SearchMonitor monitor) {
    ThresholdSearch search = new ThresholdSearch(1, 1, searched.count(), monitor);
    int guess = (int) Math.min(searched.count(), 2L * problem.patterns().dimension());
    boolean asGiven = searched.equals(problem);
    BracketEnds found = search.ends(searched::prefix, guess, asGiven);
    iterations = search.iterations();
    for (UncheckedVerdict end : found.findings()) {
      // In the problem's own units the search has checked its findings, but confirmed no conflict.
      boolean proved = asGiven && (end.verdict() instanceof Separable || problem.kappa() > 0);
      Verdict verdict =
          proved
              ? end.verdict()
              : VerdictSearch.accept(rescaling, restore.apply(end.verdict()), end.count(), monitor);
      if (verdict != null && low < end.count() && end.count() < high) {
        add(judge.review(verdict, end.count()), end.count());
      }
    }
    return found.low();
  }

  /**
   * Only a thin or badly scaled case leaves a gap. It is closed in growing strides from a guess.
   */
  private void closeGap(int guess) {
    undecided = false;
    int count = guess;
    for (long stride = 1; low + 1 < high && !undecided; stride *= 4) {
      count = Math.clamp(count, low + 1, high - 1);
      add(judge.decide(count), count);
      int middle = (low + high) >>> 1;
      count =
          (int) (count == low ? Math.min(middle, low + stride) : Math.max(middle, high - stride));
      stride = Math.min(stride, problem.count());
    }
  }

  private void add(Verdict verdict, int count) {
    switch (verdict) {
      case Separable proof -> {
        low = count;
        weights = proof;
      }
      case NotSeparable proof -> {
        high = count;
        multipliers = proof;
      }
      case Undecided _ -> undecided = true;
    }
  }
}
