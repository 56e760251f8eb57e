package percap.internal.search;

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
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;
import percap.solver.Margin;
import percap.solver.Separability;

/**
 * Finds the largest margin of one problem whole. The proof checker supplies both bounds. While they
 * stay apart, the search is repeated with another {@link ColumnCap}.
 */
public final class MarginSearch {
  /** The share by which the bounds are meant to differ at most. */
  public static final double AIM = Margin.ACCURACY / 10;

  private static final int MOST_CAPS = 8;
  private static final double LARGEST_RAISE = 32;

  private final Problem problem;
  private final SearchMonitor activity;

  /** The verdict at kappa = 0, once it has been needed. */
  private @Nullable Verdict decided;

  private @Nullable Separable weights;
  private double value;
  private @Nullable NotSeparable support;
  private double bound = Double.POSITIVE_INFINITY;
  private boolean fitted;

  /** The guess at the active rows, which a higher cap inherits. */
  private @Nullable Ranking ranking;

  private MarginSearch(Problem problem, SearchMonitor activity) {
    this.problem = problem.withKappa(0);
    this.activity = activity;
  }

  /** The problem's kappa plays no part. */
  static Margin maximise(Problem problem, SearchMonitor activity) {
    if (problem.bias()
        && IntStream.range(0, problem.count()).map(problem.patterns()::label).distinct().count()
            == 1) {
      double endless = Double.POSITIVE_INFINITY;
      return new Margin(VerdictSearch.of(problem, activity), endless, endless, Optional.empty());
    }
    MarginSearch search = new MarginSearch(problem, activity);
    return search.until(() -> search.value >= (1 - AIM) * search.bound);
  }

  /** Decides a problem with a margin, by bringing the bounds together until kappa is outside. */
  static Verdict decide(Problem problem, SearchMonitor activity) {
    MarginSearch search = new MarginSearch(problem, activity);
    Margin margin =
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
  static Optimum optimum(Problem problem, SearchMonitor activity) {
    PatternOperator constraints = new PatternOperator(problem, activity);
    ThresholdPredictor scout = new ThresholdPredictor(constraints, problem.count());
    scout.aimAtMargin();
    return NearestPoint.after(scout, constraints).optimise();
  }

  private Margin until(BooleanSupplier done) {
    Rescaling units = Rescaling.forMargin(problem);
    ColumnCap guess = units.cap();
    if (guess != null && guess.capped().length > 0) {
      fitted = true;
      units = Rescaling.forMargin(problem, guess.fittedTo(problem, activity));
    }
    for (int round = 0; round < MOST_CAPS && units != null; round++) {
      ColumnCap next = improve(units);
      units = next == null || done.getAsBoolean() ? null : Rescaling.forMargin(problem, next);
    }
    if (weights == null && !(verdict() instanceof Separable)) {
      return verdict() instanceof Undecided
          ? new Margin(verdict(), Double.NaN, bound, Optional.ofNullable(support))
          : Margin.without(verdict(), problem);
    }
    return new Margin(
        weights == null ? verdict() : weights, value, bound, Optional.ofNullable(support));
  }

  /** Searches in these units, and returns the cap to try next, if any may do better. */
  private @Nullable ColumnCap improve(Rescaling units) {
    ColumnCap cap = units.cap();
    PatternOperator constraints = new PatternOperator(units.problem(), activity);
    if (ranking == null) {
      // Unequal columns slow the scout, and a lower cap hardly changes which rows are active.
      ThresholdPredictor scout =
          new ThresholdPredictor(
              fitted && cap != null
                  ? new PatternOperator(
                      Rescaling.forMargin(problem, cap.forScout()).problem(), activity)
                  : constraints,
              problem.count());
      if (!scout.aimAtMargin()) {
        // Where no margin is in sight, a verdict is the quicker way to learn that there is none.
        if (verdict() instanceof NotSeparable) {
          return null;
        }
        ColumnCap better = fit(cap);
        if (better != null) {
          return better;
        }
      }
      ranking = scout.ranking(problem.count());
    }
    Optimum optimum = NearestPoint.after(ranking, constraints).optimise();
    double before = 1 - value / bound;
    activity.enter(SearchMonitor.Stage.CHECKING);
    offer(units.restore(optimum.weights()));
    NotSeparable found =
        CapCorrection.of(units, (NotSeparable) units.restore(optimum.multipliers()), activity);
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
    ColumnCap better = !capMatters && gap > AIM ? fit(cap) : null;
    if (better != null || !(capMatters || (gap > AIM && gap < before && cap.capped().length > 0))) {
      return better;
    }
    ranking = ranking(optimum, constraints);
    return cap.times(Math.clamp(Math.pow(100 * gap / AIM, 0.25), 4, LARGEST_RAISE));
  }

  /** The support by falling multipliers, and then the other rows by rising stability. */
  private static Ranking ranking(Optimum optimum, PatternOperator constraints) {
    double[] keys = Separability.stabilities(constraints.problem, optimum.weights());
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
    ColumnCap better = cap.fittedTo(problem, activity);
    if (better.capped().length == 0) {
      return null;
    }
    ranking = null;
    return better;
  }

  private Verdict verdict() {
    if (decided == null) {
      decided = VerdictSearch.of(problem, activity);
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
