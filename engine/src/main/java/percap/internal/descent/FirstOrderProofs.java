package percap.internal.descent;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.ProofScreen;
import percap.internal.linear.UncheckedVerdict;
import percap.internal.matrix.Sketch;
import percap.internal.work.SearchMonitor.Stage;

/**
 * Looks for one proof or the other with products alone, at a count some way from the threshold. If
 * that way is the share s of the count, either takes about 8 / sqrt(s) iterations. A probe that
 * finds nothing proves nothing.
 */
public final class FirstOrderProofs {
  /** The share of the overload that is spent on making multipliers hold with room to spare. */
  private static final double SPENT = 0.5;

  /** The overload at which a relaxation's smoothing is one margin per load, by Gordon's formula. */
  private static final double UNIT_OVERLOAD = 0.14;

  /** Projecting starts when it would change a typical multiplier by so many floors. */
  private static final double NEAR = 3;

  /** Weights that outgrow their expected length by this factor are on their way to separating. */
  private static final double RUNAWAY = 8;

  /** Each time that they grow by this factor, the floor under the multipliers is halved. */
  private static final double STRETCH = 1.3;

  /** A margin below this share of the one expected is not worth finding. */
  private static final double THIN = 0.1;

  /** Of the level 1 that fields are pulled towards, the part that they must reach. */
  private static final double LEAST_FIELD = 0.05;

  /** What floats can gain on a residual, before it must be measured in doubles again. */
  private static final double FLOAT_GAIN = 1e-5;

  /** Steps that shape a direction of L-BFGS. */
  private static final int MEMORY = 6;

  /** With fewer, weights are slow to grow as long as a thin margin needs them. */
  private static final int LONG_MEMORY = 20;

  private final PatternOperator constraints;
  private final ThresholdPredictor predictor;
  private final ProofScreen screen;
  private final double kappa;
  private final @Nullable Sketch sketch;
  private int iterations;

  public FirstOrderProofs(PatternOperator constraints, ThresholdPredictor predictor) {
    this(constraints, predictor, null);
  }

  /** A sketch of the patterns makes most iterations quicker. */
  public FirstOrderProofs(
      PatternOperator constraints, ThresholdPredictor predictor, @Nullable Sketch sketch) {
    this.sketch = sketch;
    this.constraints = constraints;
    this.predictor = predictor;
    screen = new ProofScreen(constraints);
    kappa = constraints.problem.kappa();
  }

  public int iterations() {
    return iterations;
  }

  /** Minimises |(1 + kappa |w| - X w)_+|^2 from w = 0, until every pattern is stored. */
  public @Nullable UncheckedVerdict separate(int count, double underload, int steps) {
    constraints.monitor.enter(Stage.SEPARATING);
    int end = iterations + steps;
    // The weights grow so long that a coarse sketch's errors would swamp the level.
    HingeMinimiser descent =
        new HingeMinimiser(constraints, predictor.preconditioner, count, 1, kappa, LONG_MEMORY)
            .steeredBy(sketch != null && sketch.isFine() ? sketch : null);
    descent.updateDescent();
    // No margin exceeds kappa by more than the steepness over the total pull.
    double thinnest = THIN * underload * predictor.marginPerLoad();
    while (iterations++ < end && descent.iterate()) {
      if (isStored(descent) && (!descent.confirm() || isStored(descent))) {
        double[] weights = widen(descent.weights);
        double[] fields = new double[descent.fields.length];
        constraints.fields(weights, constraints.problem.count(), fields);
        UncheckedVerdict finding = screen.separable(weights, fields, count);
        if (finding != null) {
          return finding;
        }
        descent.correct(fields);
      } else if (descent.steepness() < thinnest * descent.totalPull() && !descent.confirm()) {
        break;
      }
    }
    return null;
  }

  public @Nullable UncheckedVerdict refute(int count, double overload, int steps) {
    constraints.monitor.enter(Stage.REFUTING);
    double slack = SPENT * overload * predictor.marginPerLoad();
    double length = Math.sqrt(UNIT_OVERLOAD / ((1 - SPENT) * overload)) / predictor.marginPerLoad();
    return kappa > slack
        ? boundMargin(count, slack, length, iterations + steps)
        : cancel(count, slack * predictor.pullPerField() * length, length, iterations + steps);
  }

  /** Aims at a smaller margin than kappa, so the pulls are a proof long before they converge. */
  private @Nullable UncheckedVerdict boundMargin(int count, double slack, double length, int end) {
    HingeMinimiser descent =
        new HingeMinimiser(constraints, predictor.preconditioner, count, 1, kappa - slack, MEMORY)
            .steeredBy(sketch);
    descent.start(length, predictor.relaxation);
    while (iterations++ < end && descent.iterate() && descent.norm() < RUNAWAY * length) {
      if (descent.marginBound() < kappa - 0.05 * slack) {
        UncheckedVerdict finding = screen.notSeparable(normalised(widen(descent.pulls)), count);
        if (finding != null) {
          return finding;
        }
      }
    }
    return null;
  }

  /**
   * Finds multipliers that make X' l vanish. Near the threshold barely N patterns pull, and their
   * matrix is nearly singular. So all are first made to pull, by a floor; from there the rest of
   * the way is a projection with the whole of X, which converges five times faster.
   */
  private @Nullable UncheckedVerdict cancel(int count, double floor, double length, int end) {
    HingeMinimiser descent =
        new HingeMinimiser(constraints, predictor.preconditioner, count, 1, 0, MEMORY)
            .steeredBy(sketch);
    Arrays.fill(descent.floors, 0, count, (float) floor);
    double longest = STRETCH * length;
    descent.start(length, predictor.relaxation);
    double near =
        NEAR
            * floor
            * Math.sqrt(predictor.preconditioner.variance() * count * constraints.dimension);
    while (iterations++ < end && descent.iterate() && descent.norm() < RUNAWAY * length) {
      if (descent.steepness() < near) {
        return project(normalised(widen(descent.pulls)), count, end);
      }
      // Long weights show that the floor has spent more overload than there is.
      if (descent.norm() > longest) {
        longest *= STRETCH;
        near /= 2;
        FLOATS.mix(0.5f, descent.floors, 0, descent.floors, descent.floors, count);
        descent.updateDescent();
      }
    }
    return null;
  }

  /** Moves l to the nearest l >= 0 with X' l = 0. Floats find each change, and doubles keep l. */
  private @Nullable UncheckedVerdict project(double[] multipliers, int count, int end) {
    double[] sum = Kernels.doubles(constraints.dimension);
    // If the patterns are separable, the nearest such l is 0.
    while (total(multipliers) > 0.5 && iterations++ < end) {
      constraints.combine(multipliers, count, sum);
      UncheckedVerdict finding = screen.notSeparable(multipliers, sum, count);
      if (finding != null) {
        return finding;
      }
      double residual = Math.sqrt(DOUBLES.dot(sum, sum, constraints.dimension));
      HingeMinimiser change =
          new HingeMinimiser(constraints, predictor.preconditioner, count, 0, 0, MEMORY)
              .steeredBy(sketch);
      for (int i = 0; i < count; i++) {
        change.floors[i] = (float) (-multipliers[i] / residual);
      }
      for (int j = 0; j < constraints.dimension; j++) {
        change.offset[j] = (float) (sum[j] / residual);
      }
      change.updateDescent();
      double goal = Math.clamp(0.4 * screen.limit() / residual, FLOAT_GAIN, 0.5);
      while (change.steepness() > goal && iterations < end && change.iterate()) {
        iterations++;
      }
      for (int i = 0; i < count; i++) {
        multipliers[i] = Math.max(0, multipliers[i] + residual * change.pulls[i]);
      }
    }
    return null;
  }

  private static boolean isStored(HingeMinimiser descent) {
    return descent.largestPull() < 1 - LEAST_FIELD;
  }

  private static double total(double[] values) {
    double total = 0;
    for (double value : values) {
      total += value;
    }
    return total;
  }

  private static double[] normalised(double[] values) {
    double total = total(values);
    for (int i = 0; i < values.length; i++) {
      values[i] /= total;
    }
    return values;
  }

  private static double[] widen(float[] values) {
    double[] wide = new double[values.length];
    for (int k = 0; k < wide.length; k++) {
      wide[k] = values[k];
    }
    return wide;
  }
}
