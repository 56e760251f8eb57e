package percap.internal.descent;

import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.function.IntUnaryOperator;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.Ranking;
import percap.internal.work.SearchMonitor;

/**
 * Guesses the threshold, and which patterns decide it, from a few ever sharper relaxations. A bad
 * guess costs time and changes no answer.
 *
 * <p>Let w and l be a relaxation's weights and shortfalls on p patterns, with fields h. By Gordon's
 * comparison, the threshold of random patterns is near p / (1 - v)^2, where v = l . (h - kappa) / D
 * and D is the length that X' l would have if l were independent of X. Since (w, l) is close to a
 * saddle point, the error of v is of second order. D is measured on the patterns, so nothing here
 * depends on their ensemble.
 */
public final class ThresholdPredictor {
  /** The first relaxation behaves as if the load were too high by this share. */
  private static final double FIRST_OVERLOAD = 0.35;

  /** The last one's overload, times the square root of the most patterns that can be active. */
  private static final double LAST_OVERLOAD = 2;

  /** Iterations of a relaxation, times its overload. */
  private static final double EFFORT = 7;

  /** The same where a margin, which conditions the problem well, is sought. */
  private static final double MARGIN_EFFORT = 2;

  /** The second-order term of v, over the square of the overload. */
  private static final double CURVATURE = 0.065;

  /** The overload falls by this factor from one relaxation to the next. */
  private static final double SHRINK = 0.6;

  /** A relaxation has settled when its gradient is this share of D times the overload. */
  private static final double SETTLED = 0.6;

  /** Patterns that may fall short beyond the dimension, over its square root. */
  private static final double CROWD = 1.8;

  /** A crowd may lower the last overload to this share of itself. */
  private static final double SHARPEST = 0.2;

  /** A guess will do for a bracket once it moves by less than this share of the width. */
  private static final double STEADY = 0.35;

  /** And once the square of the overload is below this, times the width's share of the count. */
  private static final double COARSEST = 3.5;

  /** How far a relaxation may turn between exact products, over its overload, and at least. */
  private static final double DRIFT = 1.5;

  private static final double LEAST_DRIFT = 0.125;

  private static final int MOST_SPELLS = 3;
  private static final int MOST_STAGES = 40;

  final Preconditioner preconditioner;
  final Relaxation relaxation;

  private final PatternOperator constraints;
  private final float[] firstHalf;
  private final float[] halfSum;
  private int count;
  private double kappa;
  private boolean seeksMargin;

  /** The count of the last relaxation. */
  private int relaxed;

  private int support;
  private double marginPerLoad;
  private double totalPull;
  private double meanSurplus;
  private double excess;

  /** Where the relaxations have got to, so that they can go on after a stop. */
  private int stage;

  private double overload = FIRST_OVERLOAD;
  private double smoothing;

  public ThresholdPredictor(PatternOperator constraints, int count) {
    this.constraints = constraints;
    this.count = count;
    kappa = constraints.problem.kappa();
    constraints.monitor.enter(SearchMonitor.Stage.AIMING);
    preconditioner = new Preconditioner(constraints, count);
    relaxation = new Relaxation(constraints, preconditioner, count);
    smoothing = 0.6 * overload * Math.sqrt(preconditioner.variance());
    firstHalf = new float[relaxation.fields.length];
    halfSum = Kernels.floats(constraints.dimension);
  }

  /** The guess of the longest separable prefix; or the count given, if it was held fixed. */
  public int count() {
    return count;
  }

  public int iterations() {
    return relaxation.iterations();
  }

  /** The change of kappa that moves the threshold by the share s of itself, over s. */
  double marginPerLoad() {
    return marginPerLoad;
  }

  /** The sum of the shortfalls, over that of the fields. */
  double pullPerField() {
    return totalPull / totalField();
  }

  /** The share by which the last relaxation found the count to exceed the threshold. */
  public double excess() {
    return excess;
  }

  /**
   * Moves the count towards the threshold.
   *
   * @param window for a count, the width of the bracket that the guess must fall well within; 0 if
   *     it must be as close as pivots need it
   */
  public void aimAtThreshold(IntUnaryOperator window) {
    aimUntil(
        window.applyAsInt(count) == 0,
        (moved, overload) -> {
          double width = window.applyAsInt(count);
          return width > 0
              && moved <= STEADY * width
              && overload * overload <= COARSEST * width / count;
        });
  }

  /** Says after each relaxation whether the {@link #count} will do. */
  public interface Goal {
    /**
     * Judges the last relaxation.
     *
     * @param moved how far the relaxation moved the count
     * @param overload how coarse it was. The count's error falls as its square
     */
    boolean isMet(int moved, double overload);
  }

  /**
   * Moves the count towards the threshold, until the goal is met or the count is as close as pivots
   * need it. Another call goes on from there.
   *
   * @return whether the goal was met
   */
  public boolean aimUntil(boolean sketched, Goal goal) {
    relaxation.useSketch(sketched);
    boolean met =
        explore(overload -> {
          int before = count;
          count = aim(count / (1 + excess));
          int moved = Math.abs(count - before);
          if (goal.isMet(moved, overload)) {
            return Next.STOP;
          }
          return moved <= 1 + 0.3 * overload * count ? Next.SHARPEN : Next.REPEAT;
        });
    relaxation.useSketch(false);
    return met;
  }

  /**
   * Holds the count, and returns early, with true, if it is far enough from the threshold to probe.
   */
  public boolean survey() {
    return explore(overload -> {
      int width =
          BracketWidth.aimed((int) (2 * Math.abs(excess) * count), count, constraints.inputs);
      boolean far = width > 1 && overload * overload <= COARSEST * width / count;
      return far && overload < FIRST_OVERLOAD ? Next.STOP : Next.SHARPEN;
    });
  }

  /** Holds the count, and runs the first relaxation alone. */
  public void glance() {
    explore(_ -> Next.STOP);
  }

  /** Holds the count, and ranks the patterns as well as pivots need. */
  public void sharpen() {
    explore(_ -> Next.SHARPEN);
  }

  /**
   * Holds the count, and lowers kappa from the mean field to the largest margin, if it sees one.
   */
  public boolean aimAtMargin() {
    kappa = Math.max(0, totalField() / count);
    seeksMargin = true;
    explore(overload -> {
      double before = kappa;
      kappa = Math.max(0, kappa + meanSurplus);
      return Math.abs(kappa - before) <= 0.5 * overload * marginPerLoad
          ? Next.SHARPEN
          : Next.REPEAT;
    });
    return kappa > 0;
  }

  private enum Next {
    REPEAT,
    SHARPEN,
    STOP
  }

  /** Runs relaxations, and after each asks what is next. Returns whether it was told to stop. */
  private boolean explore(DoubleFunction<Next> after) {
    double lastOverload =
        Math.min(FIRST_OVERLOAD, LAST_OVERLOAD / Math.sqrt(Math.min(count, constraints.dimension)));
    // In few dimensions the aim never settles, and pivots are cheap anyway.
    int stages = Math.min(MOST_STAGES, 1 + constraints.dimension / 8);
    while (stage < stages) {
      stage++;
      double spread = relax(kappa + smoothing, overload);
      if (!seeksMargin && storesAll()) {
        return false;
      }
      double measured = measure(spread, smoothing);
      Next next = after.apply(overload);
      if (next != Next.REPEAT) {
        if (overload > lastOverload) {
          overload = SHRINK * overload < 1.3 * lastOverload ? lastOverload : SHRINK * overload;
        } else if (isCrowded() && overload > SHARPEST * lastOverload) {
          overload *= SHRINK;
        } else {
          stage = stages;
        }
      }
      smoothing *= measured > 0 ? Math.clamp(overload / measured, 0.1, 2) : 1;
      if (next == Next.STOP) {
        return true;
      }
    }
    return false;
  }

  /** Reads the relaxation, and returns the overload that it really behaved as if it had. */
  private double measure(double spread, double smoothing) {
    double surplus = 0;
    totalPull = 0;
    support = 0;
    for (int i = 0; i < count; i++) {
      float shortfall = relaxation.pulls[i];
      totalPull += shortfall;
      surplus += shortfall * (relaxation.fields[i] - kappa);
      support += Float.floatToRawIntBits(shortfall) == 0 ? 0 : 1;
    }
    meanSurplus = totalPull > 0 ? surplus / totalPull : 2 * smoothing;
    marginPerLoad = spread / (2 * totalPull);
    double measured = smoothing / marginPerLoad;
    double v = surplus / spread - CURVATURE * Math.min(1, measured * measured);
    excess = Math.pow(1 - (v < 0.3 ? v : 0.3), 2) - 1;
    return measured;
  }

  private double totalField() {
    double total = 0;
    for (int i = 0; i < count; i++) {
      total += relaxation.fields[i];
    }
    return total;
  }

  /** Minimises, for longer where nearly opposite patterns make that slow, and returns D. */
  private double relax(double level, double overload) {
    for (int spell = 1; ; spell++) {
      relaxed = count;
      int steps =
          (int) ((seeksMargin && kappa > level - kappa ? MARGIN_EFFORT : EFFORT) / overload);
      relaxation.minimise(count, level, steps, Math.max(LEAST_DRIFT, DRIFT * overload));
      double spread = spread();
      if (spell == MOST_SPELLS || !(relaxation.steepness() > SETTLED * overload * spread)) {
        return spread;
      }
    }
  }

  /** Whether far more patterns fall short than can be active, as when many are nearly the same. */
  private boolean isCrowded() {
    return support > constraints.dimension + 8 + CROWD * Math.sqrt(constraints.dimension);
  }

  /** Whether the relaxation's weights seem to store every pattern of the problem. */
  public boolean storesAll() {
    int stored = 0;
    while (stored < constraints.problem.count() && relaxation.fields[stored] > kappa) {
      stored++;
    }
    return stored == constraints.problem.count();
  }

  public double[] weights() {
    double[] weights = Kernels.doubles(constraints.dimension);
    Arrays.setAll(weights, j -> relaxation.weights[j]);
    return weights;
  }

  /** D. The terms of X' l nearly cancel, and halfway along, their sum has a length of D / 2. */
  private double spread() {
    int half = count / 2;
    Arrays.fill(firstHalf, 0);
    System.arraycopy(relaxation.pulls, 0, firstHalf, 0, half);
    constraints.combine(firstHalf, half, halfSum);
    preconditioner.apply(halfSum);
    relaxation.project(halfSum);
    return 2 * Math.sqrt(FLOATS.dot(halfSum, halfSum, constraints.dimension));
  }

  /**
   * Moves the count to where average patterns would put it at {@code target}. Each pattern passed
   * counts by its own cost: its squared multiplier going down, its squared violation going up.
   */
  private int aim(double target) {
    int available = constraints.problem.count();
    boolean up = target > count;
    double mean = up ? meanCost(count, available, true) : meanCost(0, count, false);
    double budget = Math.abs(target - count) * mean;
    if (!(budget > 0)) {
      return Math.clamp(Math.round(target), 1, available);
    }
    int aimed = count;
    if (up) {
      while (aimed < available && (budget -= cost(aimed, true)) > 0) {
        aimed++;
      }
    } else {
      while (aimed > 1 && budget > 0) {
        budget -= cost(--aimed, false);
      }
    }
    return aimed;
  }

  /**
   * Each pattern's cost, added up from the first and counted in average patterns. Thresholds lie
   * nearer to a count that only cheap patterns part them from.
   */
  public double[] cumulativeCosts() {
    double[] sums = new double[constraints.problem.count() + 1];
    double[] means = {meanCost(0, relaxed, false), meanCost(relaxed, sums.length - 1, true)};
    for (int i = 0; i + 1 < sums.length; i++) {
      double mean = means[i < relaxed ? 0 : 1];
      sums[i + 1] = sums[i] + (mean > 0 ? cost(i, i >= relaxed) / mean : 1);
    }
    return sums;
  }

  private double meanCost(int from, int to, boolean up) {
    double total = 0;
    for (int i = from; i < to; i++) {
      total += cost(i, up);
    }
    return total / (to - from);
  }

  private double cost(int pattern, boolean up) {
    double size = up ? kappa - relaxation.fields[pattern] : relaxation.pulls[pattern];
    return size > 0 ? size * size : 0;
  }

  /** The first {@code count} patterns, from the surest to be active to the least likely. */
  public Ranking ranking(int count) {
    double[] keys = new double[count];
    Arrays.setAll(keys, i -> relaxation.fields[i]);
    return new Ranking(keys, count, Math.min(support, constraints.dimension));
  }
}
