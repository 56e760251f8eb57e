package percap.internal.search;

import java.util.function.IntFunction;
import percap.internal.activeset.NearestPoint;
import percap.internal.descent.BracketWidth;
import percap.internal.descent.ThresholdPredictor;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.ProofScreen;
import percap.internal.linear.UncheckedVerdict;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Window;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;

/**
 * Finds the first prefix of a sequence of patterns that is not separable, or a bracket around it.
 * The {@link ThresholdPredictor} guesses it. Then {@link NearestPoint} decides the prefixes next to
 * the guess, or a {@link BracketSearch} those at some distance. The two verdicts that are left at
 * the end go to the proof checker. All counts are in groups.
 */
public final class ThresholdSearch {
  /**
   * Where no bracket is found, the search turns exact if at most so many patterns can be active.
   */
  static final int SMALL_FACTOR = 4096;

  private final int group;
  private final int width;
  private final int limit;
  private final SearchMonitor monitor;
  private Window window = Window.ALL;

  /** 0 if the threshold lies beyond the patterns that were drawn. */
  private int predicted;

  private long iterations;

  /** Where the next search should start, if this one needs more patterns. */
  private int restart;

  /**
   * Prepares one search.
   *
   * @param group patterns in a group
   * @param width the widest bracket that will do; 1 for the exact threshold
   * @param limit the count at which to give up
   */
  public ThresholdSearch(int group, int width, int limit, SearchMonitor monitor) {
    this.group = group;
    this.width = width;
    this.limit = limit;
    this.monitor = monitor;
  }

  /**
   * Searches an endless sequence.
   *
   * @param sequence gives the problem of the first so many groups
   * @param guess where to start; it changes the time taken, and where a bracket's ends fall
   */
  public ProvedBracket along(IntFunction<Problem> sequence, int guess) {
    return ends(sequence, guess, true).threshold(iterations);
  }

  /** The same for an exact search, which stops once it has proved what the window needs. */
  public ProvedBracket along(IntFunction<Problem> sequence, int guess, Window window) {
    this.window = window;
    ProvedBracket found = along(sequence, guess);
    this.window = Window.ALL;
    // Only an exact search may give up, so that the same instances are undecided with any window.
    return found.undecided() && !window.isAll() ? along(sequence, guess) : found;
  }

  /** The threshold that the last search predicted, which proves nothing. */
  public int predicted() {
    return predicted;
  }

  /**
   * The same search, up to the findings on each side.
   *
   * @param checking whether to drop what the checker does not accept. A caller that has changed the
   *     coordinates passes false, and checks the findings on the problem that it was given.
   */
  BracketEnds ends(IntFunction<Problem> sequence, int guess, boolean checking) {
    restart = Math.clamp(guess, 1, limit);
    while (true) {
      int count = Math.min(limit, lookAhead(restart, width));
      monitor.enter(SearchMonitor.Stage.DRAWING);
      BracketEnds ends = within(sequence.apply(count), restart, checking);
      if (ends.high() < Integer.MAX_VALUE
          || ends.isUndecided()
          || count == limit
          || isEnough(ends)) {
        return ends;
      }
    }
  }

  /** How many groups {@link #along} draws for a guess: thresholds scatter by its square root. */
  public static int lookAhead(int guess, int width) {
    double window = Math.min(width - 1, BracketWidth.WIDEST * guess);
    return (int) Math.min(Integer.MAX_VALUE, guess + 8 + 3.5 * Math.sqrt(guess) + window);
  }

  /** First-order iterations and pivots so far. */
  long iterations() {
    return iterations;
  }

  /** Searches the patterns of one problem. */
  private BracketEnds within(Problem problem, int guess, boolean checking) {
    PatternOperator constraints = new PatternOperator(problem, monitor);
    BracketEnds ends = new BracketEnds(problem, group);
    restart = (int) Math.min(limit, ends.groups + ends.groups / 4L);
    ThresholdPredictor predictor = new ThresholdPredictor(constraints, guess * group);
    if (!window.isAll()) {
      WindowSearch search = new WindowSearch(constraints, predictor, ends, window);
      boolean settled = search.run();
      iterations += search.iterations();
      predicted = predictor.count() / group + 1;
      if (settled) {
        iterations += predictor.iterations();
        return checked(ends, checking);
      }
    }
    predictor.aimAtThreshold(
        count -> (BracketWidth.aimed(width, count / group, constraints.inputs) - 1) * group);
    iterations += predictor.iterations();
    if (predictor.storesAll()) {
      // Unless this is the limit, a longer search follows, so there is nothing to prove yet.
      Verdict easy = ProofScreen.proof(constraints, predictor.weights());
      predicted = 0;
      if (ends.groups < limit || ProofChecker.proves(easy, problem)) {
        ends.add(new UncheckedVerdict(easy, problem.count()));
        return ends;
      }
    }
    int aimed = BracketWidth.aimed(width, predictor.count() / group, constraints.inputs);
    if (aimed == 1) {
      settle(constraints, predictor, ends);
    } else {
      bracket(constraints, predictor, ends, aimed);
    }
    return checked(ends, checking);
  }

  /** Whether no more patterns need be drawn, although none of these counts was refuted. */
  private boolean isEnough(BracketEnds ends) {
    return window.isNone()
        ? predicted <= ends.groups
        : ends.low() >= window.high() && predicted > 0;
  }

  private BracketEnds checked(BracketEnds ends, boolean checking) {
    if (checking) {
      monitor.enter(SearchMonitor.Stage.CHECKING);
      ends.check();
    }
    return ends;
  }

  private void bracket(
      PatternOperator constraints, ThresholdPredictor predictor, BracketEnds ends, int aimed) {
    BracketSearch search = new BracketSearch(constraints, predictor, ends, aimed);
    boolean extensible = ends.groups < limit;
    search.run(extensible, constraints.dimension > SMALL_FACTOR);
    iterations += search.iterations();
    if (!ends.areOpen(aimed)) {
      return;
    }
    int middle = Math.min(ends.groups, search.start() + aimed / 2);
    if (extensible && search.overhangs()) {
      restart = search.start() < ends.groups ? middle : restart;
    } else if (Math.min(constraints.dimension, (middle + aimed) * group) <= SMALL_FACTOR) {
      ThresholdPredictor closer = new ThresholdPredictor(constraints, middle * group);
      closer.sharpen();
      iterations += closer.iterations();
      settle(constraints, closer, ends);
    } else {
      ends.giveUp();
    }
  }

  private void settle(PatternOperator constraints, ThresholdPredictor predictor, BracketEnds ends) {
    constraints.dropSketch();
    int probe = Math.max(1, predictor.count() / group);
    NearestPoint solver = new NearestPoint(constraints, predictor.ranking(probe * group));
    // The guess is rarely more than a few patterns out, and short moves need the fewest pivots.
    for (double stride = 0.7; ends.areOpen(1); stride *= 1.4) {
      ends.add(solver.decide(probe * group));
      int move = (int) Math.ceil(stride);
      if (ends.high() == Integer.MAX_VALUE) {
        probe = Math.min(ends.groups, ends.low() + move);
      } else {
        probe = ends.low() > 0 ? (ends.low() + ends.high()) >>> 1 : Math.max(1, ends.high() - move);
      }
    }
    iterations += solver.pivots();
  }
}
