package percap.internal.activeset;

import static java.util.Objects.requireNonNull;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.ProofScreen;
import percap.internal.linear.Ranking;
import percap.internal.linear.UncheckedVerdict;
import percap.internal.matrix.BitPatterns;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Decides prefixes of a problem exactly, each starting from where the last one ended.
 *
 * <p>With c the patterns' length, it minimises |X' l|^2 + c^2 (1 - sum(l))^2 over l >= 0. At the
 * optimum, w = X' l has the largest margin, |w| / sum(l), so either w or l is a proof (Lawson and
 * Hanson, <i>Solving Least Squares Problems</i>, chapter 23). It stops as soon as one is.
 *
 * <p>A round measures the gradient on the patterns themselves, admits the patterns that violate
 * optimality to the {@link WorkingSet}, and solves there. The residual is updated and never
 * recomputed, so rounds are also steps of iterative refinement, and margins far below the square
 * root of the rounding error are resolved.
 */
public final class NearestPoint {
  /** Patterns on each side of the guessed boundary that start in the working set, over N^(3/4). */
  private static final double BAND = 0.8;

  /** Patterns admitted for each that is in the wrong status; the rest are nearly so. */
  private static final double ADMITTED = 1.5;

  /** A round mends no more patterns on one side than the working set has, over this. */
  private static final int GROWTH = 12;

  /** Rounds in a row that may pass without a new working pattern before a new factorisation. */
  private static final int PATIENCE = 30;

  /** So many such rounds suggest that the columns are nearly dependent. */
  private static final int SUSPICIOUS = 8;

  /** Weights shorter than this share of a pattern may be rounding noise, until they are refined. */
  private static final double UNREFINED = 1e-8;

  private static final int MOST_FACTORISATIONS = 12;
  private static final int MOST_OPTIMISATIONS = 6;

  /** So often, for one count, may a new factorisation clear a working set that grew too large. */
  private static final int MOST_COMPACTIONS = 12;

  /** A working set of up to this size takes too little memory to be worth clearing. */
  private static final int SMALL_WORKING_SET = 640;

  private final PatternOperator constraints;
  private final ProofScreen screen;
  private final int available;
  private final double[] multipliers;
  private final double[] change;
  private final double[] fields;
  private final double[] gradients;
  private final double[] keys;
  private final double[] weights;
  private final double[] weightChange;

  /** The residual's lifted coordinate, c (sum(l) - 1); {@link #weights} holds the others. */
  private double lifted;

  private WorkingSet workingSet;
  private int retiredPivots;

  public NearestPoint(PatternOperator constraints, Ranking ranking) {
    this.constraints = constraints;
    screen = new ProofScreen(constraints);
    available = constraints.problem.count();
    multipliers = Kernels.doubles(available);
    change = new double[multipliers.length];
    fields = new double[multipliers.length];
    gradients = new double[multipliers.length];
    keys = new double[available];
    weights = Kernels.doubles(constraints.dimension);
    weightChange = new double[weights.length];
    workingSet = start(ranking);
  }

  /** One for all of a problem's patterns, in this ranking, if the heap has room for it. */
  public static NearestPoint after(Ranking ranking, PatternOperator constraints) {
    double entry = constraints.patterns instanceof BitPatterns ? 0.125 : Double.BYTES;
    double active = ranking.active;
    HeapGuard.require(
        "factoring " + ranking.active + " rows",
        active * (Double.BYTES * active / 2 + entry * constraints.inputs));
    return new NearestPoint(constraints, ranking);
  }

  /** The largest working set that is planned for, if so many patterns can be active. */
  public static double workingSetSize(double patterns) {
    double active = patterns + PAD;
    return Math.min(2 * active, 64 + 4 * Math.pow(active, 0.75));
  }

  public int pivots() {
    return retiredPivots + workingSet.pivots();
  }

  /**
   * A verdict, not yet checked, that settles whether the first {@code count} patterns are
   * separable. It may settle more: see {@link UncheckedVerdict}.
   */
  public UncheckedVerdict decide(int count) {
    UncheckedVerdict trivial = screen.oneLabel(count);
    if (trivial != null) {
      return trivial;
    }
    int idle = 0;
    int compactions = 0;
    for (int factorisations = 1; factorisations <= MOST_FACTORISATIONS; ) {
      int admitted = admitViolators(count, idle > 1);
      step(count, constraints.problem.kappa() > 0);
      UncheckedVerdict finding = screen.notSeparable(multipliers, weights, count);
      if (finding != null) {
        return finding;
      }
      finding = screen.separable(weights, fields, count);
      if (finding != null) {
        return finding;
      }
      idle = admitted > 0 ? 0 : idle + 1;
      if (isStuck(idle)) {
        restart(count);
        factorisations++;
        idle = 0;
      } else if (outgrowsPlan() && compactions++ < MOST_COMPACTIONS) {
        restart(count);
        idle = 0;
      }
    }
    Verdict verdict =
        new Undecided("the patterns are too close to degenerate for double precision");
    return new UncheckedVerdict(verdict, count);
  }

  /** The best that was found on each side of the largest margin, not yet checked. */
  public record Optimum(Separable weights, NotSeparable multipliers) {}

  /** Goes on to the largest margin of all patterns, or until it is lost in rounding error. */
  public Optimum optimise() {
    ProofScreen.Weighed best = null;
    NotSeparable bounding = null;
    double bound = Double.POSITIVE_INFINITY;
    int idle = 0;
    for (int factorisations = 1; factorisations <= MOST_OPTIMISATIONS; ) {
      int admitted = admitViolators(available, idle > 1);
      step(available, true);
      ProofScreen.Weighed weighed = screen.weigh(weights, fields);
      best = best == null || weighed.margin() > best.margin() ? weighed : best;
      if (bounding == null || admitted == 0 || weighed.margin() > 0) {
        double proved = screen.bound(multipliers, available);
        if (bounding == null || proved < bound) {
          bound = Double.isNaN(proved) ? bound : proved;
          bounding = screen.multipliers(available);
        }
      }
      if (best.margin() >= (1 - constraints.accuracy) * bound || bound <= screen.limit()) {
        break;
      }
      idle = admitted > 0 ? 0 : idle + 1;
      if (isStuck(idle)) {
        if (best.margin() >= (1 - PatternOperator.MARGIN_AIM / 2) * bound) {
          break;
        }
        restart(available);
        factorisations++;
        idle = 0;
      }
    }
    return new Optimum(requireNonNull(best).weights(), requireNonNull(bounding));
  }

  private boolean isStuck(int idle) {
    boolean crowded = workingSet.size() > 2 * constraints.dimension + 256;
    if (crowded || idle == SUSPICIOUS) {
      constraints.monitor.meetDegeneracy();
    }
    return crowded || idle > PATIENCE;
  }

  /** Whether one more round could take the working set past the size that memory is planned for. */
  private boolean outgrowsPlan() {
    double next = workingSet.size() * (1 + 2 * ADMITTED / GROWTH);
    return workingSet.size() > SMALL_WORKING_SET
        && next > workingSetSize(Math.min(available, constraints.dimension));
  }

  private WorkingSet start(Ranking ranking) {
    int band = Kernels.padded((int) (BAND * Math.pow(ranking.active, 0.75)) - PAD / 2);
    // The patterns past the last whole panel start in the band instead.
    int size = ranking.active - (band > PAD ? ranking.active % PAD : 0);
    WorkingSet fresh = new WorkingSet(constraints, Arrays.copyOf(ranking.rows, size));
    int end = Math.min(ranking.rows.length, size + band);
    int[] doubtful = Arrays.copyOfRange(ranking.rows, Math.max(0, size - band), end);
    fresh.admit(doubtful, doubtful.length);
    constraints.monitor.enter(SearchMonitor.Stage.PIVOTING);
    Arrays.fill(multipliers, 0);
    Arrays.fill(weights, 0);
    Arrays.fill(fields, 0);
    lifted = -constraints.length;
    return fresh;
  }

  /** Factors the current active set afresh, which clears rounding errors and the working set. */
  private void restart(int count) {
    int active = 0;
    for (int i = 0; i < count; i++) {
      keys[i] = multipliers[i] > 0 ? -multipliers[i] : Math.abs(fields[i]);
      active += multipliers[i] > 0 ? 1 : 0;
    }
    retiredPivots += workingSet.pivots();
    // The old factor is let go first, or the heap would have to hold both.
    workingSet = new WorkingSet(constraints, new int[0]);
    workingSet = start(new Ranking(keys, count, active));
  }

  /** Admits patterns held in the wrong status, with those that are nearly so, and counts them. */
  private int admitViolators(int count, boolean refined) {
    int wrong = 0;
    for (int i = 0; i < available; i++) {
      boolean held = workingSet.isHeldActive(i);
      keys[i] = !held ? Double.POSITIVE_INFINITY : i < count ? multipliers[i] : -Double.MAX_VALUE;
      wrong += keys[i] < ProofScreen.NEGATIVE ? 1 : 0;
    }
    int admitted = admitLowest(available, wrong);
    double norm = Math.sqrt(DOUBLES.dot(weights, weights, constraints.dimension));
    if (!refined && norm < UNREFINED * constraints.length) {
      return admitted;
    }
    wrong = 0;
    double level = -constraints.length * lifted;
    for (int i = 0; i < count; i++) {
      keys[i] =
          workingSet.isHeldInactive(i)
              ? fields[i] - level * (constraints.levels[i] - 1)
              : Double.POSITIVE_INFINITY;
      wrong += keys[i] < level ? 1 : 0;
    }
    return admitted + admitLowest(count, wrong);
  }

  private int admitLowest(int count, int wrong) {
    if (wrong == 0) {
      return 0;
    }
    // Once the worst are mended, most of a large number come right by themselves.
    int worst = Math.min(wrong, Math.max(PAD, workingSet.size() / GROWTH));
    // Whole panels cost no more than parts of them.
    Ranking lowest = new Ranking(keys, count, Kernels.padded((int) (ADMITTED * worst)));
    workingSet.admit(lowest.rows, lowest.active);
    return lowest.active;
  }

  private void step(int count, boolean freeBias) {
    constraints.monitor.step();
    double length = constraints.length;
    if (freeBias) {
      constraints.freeBias(multipliers, weights, fields);
    }
    for (int i = 0; i < available; i++) {
      gradients[i] = fields[i] + length * lifted * constraints.levels[i];
    }
    double residual = DOUBLES.dot(weights, weights, constraints.dimension) + lifted * lifted;
    workingSet.step(gradients, residual, multipliers, count, change);
    double total = 0;
    for (int i = 0; i < available; i++) {
      multipliers[i] += change[i];
      total += change[i] * constraints.levels[i];
    }
    lifted += length * total;
    constraints.combine(change, available, weightChange);
    DOUBLES.addScaled(1, weightChange, weights, constraints.dimension);
    constraints.fields(weights, available, fields);
  }
}
