package percap.internal.search;

import static percap.internal.linear.PatternOperator.MARGIN_AIM;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.activeset.NearestPoint;
import percap.internal.activeset.NearestPoint.Optimum;
import percap.internal.conditioning.ColumnCap;
import percap.internal.conditioning.Rescaling;
import percap.internal.descent.ThresholdPredictor;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.Ranking;
import percap.internal.linear.Stabilities;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Finds the largest margin of one problem whole. The proof checker supplies both bounds. While they
 * stay apart, the search is repeated with another {@link ColumnCap}.
 */
final class MarginSearch {
  private static final int MOST_CAPS = 8;
  private static final double LARGEST_RAISE = 32;

  private final Problem problem;
  private final SearchMonitor monitor;

  /** The verdict at kappa = 0, once it has been needed. */
  private @Nullable Verdict decided;

  private @Nullable Separable weights;
  private double value;
  private @Nullable NotSeparable support;
  private double bound = Double.POSITIVE_INFINITY;
  private boolean fitted;

  /** The guess at the active rows, which a higher cap inherits. */
  private @Nullable Ranking ranking;

  private MarginSearch(Problem problem, SearchMonitor monitor) {
    this.problem = problem.withKappa(0);
    this.monitor = monitor;
  }

  /** The problem's kappa plays no part. */
  static MarginBounds maximise(Problem problem, SearchMonitor monitor) {
    if (problem.bias()
        && IntStream.range(0, problem.count()).map(problem.patterns()::label).distinct().count()
            == 1) {
      double endless = Double.POSITIVE_INFINITY;
      return new MarginBounds(
          VerdictSearch.of(problem, monitor), endless, endless, Optional.empty());
    }
    MarginSearch search = new MarginSearch(problem, monitor);
    return search.until(() -> search.value >= (1 - MARGIN_AIM) * search.bound);
  }

  /** Decides a problem with a margin, by bringing the bounds together until kappa is outside. */
  static Verdict decide(Problem problem, SearchMonitor monitor) {
    MarginSearch search = new MarginSearch(problem, monitor);
    MarginBounds margin =
        search.until(() ->
            search.value > problem.kappa()
                || (search.support != null && ProofChecker.proves(search.support, problem)));
    if (margin.value() > problem.kappa()) {
      return margin.verdict();
    }
    return margin
        .support()
        .<Verdict>map(proof -> proof)
        .filter(proof -> ProofChecker.proves(proof, problem))
        .orElseGet(() ->
            new Undecided(
                "the largest margin is too close to kappa for double precision; it is at most "
                    + margin.bound()));
  }

  /** The optimum of a problem in the units that it has, not yet checked. */
  static Optimum optimum(Problem problem, SearchMonitor monitor) {
    PatternOperator constraints = new PatternOperator(problem, monitor);
    ThresholdPredictor predictor = new ThresholdPredictor(constraints, problem.count());
    predictor.aimAtMargin();
    return NearestPoint.after(predictor.ranking(problem.count()), constraints).optimise();
  }

  private MarginBounds until(BooleanSupplier done) {
    Rescaling rescaling = Rescaling.forMargin(problem);
    ColumnCap guess = rescaling.cap();
    if (guess != null && guess.capped().length > 0) {
      fitted = true;
      rescaling = Rescaling.forMargin(problem, fittedCap(guess));
    }
    for (int round = 0; round < MOST_CAPS && rescaling != null; round++) {
      ColumnCap next = improve(rescaling);
      rescaling = next == null || done.getAsBoolean() ? null : Rescaling.forMargin(problem, next);
    }
    if (weights == null && !(verdict() instanceof Separable)) {
      return verdict() instanceof Undecided
          ? new MarginBounds(verdict(), Double.NaN, bound, Optional.ofNullable(support))
          : MarginBounds.without(verdict(), problem);
    }
    return new MarginBounds(
        weights == null ? verdict() : weights, value, bound, Optional.ofNullable(support));
  }

  /** Searches in these units, and returns the cap to try next, if any may do better. */
  private @Nullable ColumnCap improve(Rescaling rescaling) {
    ColumnCap cap = rescaling.cap();
    PatternOperator constraints = new PatternOperator(rescaling.problem(), monitor);
    if (ranking == null) {
      // Unequal columns slow the predictor, and a lower cap hardly changes which rows are active.
      ThresholdPredictor predictor =
          new ThresholdPredictor(
              fitted && cap != null
                  ? new PatternOperator(
                      Rescaling.forMargin(problem, cap.forPredictor()).problem(), monitor)
                  : constraints,
              problem.count());
      if (!predictor.aimAtMargin()) {
        // Where no margin is in sight, a verdict is the quicker way to learn that there is none.
        if (verdict() instanceof NotSeparable) {
          return null;
        }
        ColumnCap better = fit(cap);
        if (better != null) {
          return better;
        }
      }
      ranking = predictor.ranking(problem.count());
    }
    Optimum optimum = NearestPoint.after(ranking, constraints).optimise();
    double before = 1 - value / bound;
    monitor.enter(SearchMonitor.Stage.CHECKING);
    offer(rescaling.restore(optimum.weights()));
    NotSeparable found =
        CapCorrection.of(
            rescaling, (NotSeparable) rescaling.restore(optimum.multipliers()), monitor);
    double proved = ProofChecker.marginBound(found, problem);
    if (support == null || proved < bound) {
      support = found;
      bound = proved < bound ? proved : bound;
    }
    if (cap == null || (weights == null && verdict() instanceof NotSeparable)) {
      return null;
    }
    double share = cap.share(optimum.weights().weights());
    double gap = 1 - value / bound;
    boolean capMatters = share > gap / 10 && gap > ProofChecker.TOLERANCE;
    ColumnCap better = !capMatters && gap > MARGIN_AIM ? fit(cap) : null;
    if (better != null
        || !(capMatters || (gap > MARGIN_AIM && gap < before && cap.capped().length > 0))) {
      return better;
    }
    ranking = ranking(optimum, constraints);
    return cap.times(Math.clamp(Math.pow(100 * gap / MARGIN_AIM, 0.25), 4, LARGEST_RAISE));
  }

  /** The support by falling multipliers, and then the other rows by rising stability. */
  private static Ranking ranking(Optimum optimum, PatternOperator constraints) {
    double[] keys = Stabilities.of(constraints.problem, optimum.weights());
    double[] multipliers = optimum.multipliers().multipliers();
    Arrays.setAll(keys, i -> multipliers[i] > 0 ? -multipliers[i] : Math.max(0, keys[i]));
    int active = Math.min(optimum.multipliers().rows().length, constraints.dimension);
    return new Ranking(keys, keys.length, active);
  }

  /** Once, the cap for a margin that small columns decide; null if they do not. */
  private @Nullable ColumnCap fit(@Nullable ColumnCap cap) {
    if (cap == null || fitted || !(verdict() instanceof Separable)) {
      return null;
    }
    fitted = true;
    ColumnCap better = fittedCap(cap);
    if (better.capped().length == 0) {
      return null;
    }
    ranking = null;
    return better;
  }

  private ColumnCap fittedCap(ColumnCap cap) {
    return cap.fitted(sizes -> DecidingColumns.size(problem, sizes, monitor));
  }

  private Verdict verdict() {
    if (decided == null) {
      decided = VerdictSearch.of(problem, monitor);
      offer(decided);
    }
    return decided;
  }

  private void offer(Verdict verdict) {
    if (verdict instanceof Separable proof) {
      double lowest = ProofChecker.lowestStability(proof, problem);
      if (lowest > value) {
        value = lowest;
        weights = proof;
      }
    }
  }
}
