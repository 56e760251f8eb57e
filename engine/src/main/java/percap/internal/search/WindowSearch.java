package percap.internal.search;

import org.jspecify.annotations.Nullable;
import percap.internal.descent.FirstOrderProofs;
import percap.internal.descent.ThresholdPredictor;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.UncheckedVerdict;
import percap.internal.work.Window;

/**
 * Proves that a threshold lies to one side of a {@link Window}, where that is cheaper than finding
 * it. The predictor aims until it is sure of the side, and a first-order proof follows. Counts are
 * in groups.
 */
final class WindowSearch {
  /** The first relaxation's aim has a bias that differs between ensembles. */
  private static final double COARSEST = 0.3;

  /** An aim's error is about this times the squared overload and the root of the count. */
  private static final double ERROR = 2;

  /** And this many patterns more. */
  private static final double LEAST_ERROR = 1.5;

  /** An aim must lie so many errors from the window, and from either end of the slope. */
  private static final double SURE = 1.5;

  private static final double SURE_OF_SLOPE = 2;

  /** An aim that can get no sharper may have so many times the tolerated error. */
  private static final double LAST_TOLERANCE = 2;

  /** The share of the way from the window to the aim that a proof may spend on the slack. */
  private static final double REACH = 0.3;

  /** A proof's iterations are limited to this over the root of its share of the count. */
  private static final double PATIENCE = 15;

  private static final int LEAST_STEPS = 60;

  /** A probe that fails is tried again after a sharper aim, counting on half of its distance. */
  private static final int ATTEMPTS = 3;

  private final ThresholdPredictor predictor;
  private final BracketEnds ends;
  private final Window window;
  private final FirstOrderProofs proofs;

  /** That of the last aim. */
  private double error = Double.POSITIVE_INFINITY;

  WindowSearch(
      PatternOperator constraints, ThresholdPredictor predictor, BracketEnds ends, Window window) {

    this.predictor = predictor;
    this.ends = ends;
    this.window = window;
    proofs = new FirstOrderProofs(constraints, predictor, constraints.sketch());
  }

  int iterations() {
    return proofs.iterations();
  }

  /** Returns false if the threshold must be found exactly. The predictor can then go on. */
  boolean run() {
    double caution = 1;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++, caution /= 2) {
      boolean sure =
          predictor.aimUntil(true, (_, overload) -> isSure(overload))
              || (attempt == 0 && !predictor.storesAll() && isClear(LAST_TOLERANCE));
      if (window.isNone()) {
        return true;
      }
      if (!sure) {
        return false;
      }
      UncheckedVerdict found = probe(caution);
      if (found != null) {
        ends.add(found);
        return true;
      }
    }
    return false;
  }

  /** {@code caution} is the share of the aim's distance that the probe counts on. */
  private @Nullable UncheckedVerdict probe(double caution) {
    double aim = aim();
    int reach = (int) Math.min(window.slack(), REACH * caution * distance());
    double share = Math.max(1, distance() - reach) / aim;
    int steps = LEAST_STEPS + (int) (PATIENCE / Math.sqrt(share));
    if (aim > window.high()) {
      int count = window.high() + reach;
      return count > ends.groups
          ? null
          : proofs.separate(count * ends.group, caution * share, steps);
    }
    int count = window.low() - reach;
    return count < 1 || count > ends.groups
        ? null
        : proofs.refute(count * ends.group, caution * share, 2 * steps);
  }

  private boolean isSure(double overload) {
    error = (ERROR * overload * overload * Math.sqrt(predictor.count()) + LEAST_ERROR) / ends.group;
    return overload < COARSEST && (window.isNone() || isClear(1));
  }

  /**
   * Whether the last aim is clear of the window, and within so many tolerances near the slope's
   * ends.
   */
  private boolean isClear(double tolerances) {
    double fromSlope =
        Math.min(Math.abs(aim() - window.slopeLow()), Math.abs(aim() - window.slopeHigh()));
    return distance() > SURE * error
        && (error < tolerances * window.tolerance() || fromSlope > SURE_OF_SLOPE * error);
  }

  /** Where the verdict is expected to change, between two counts. */
  private double aim() {
    int separable = predictor.count() / ends.group;
    return separable + 0.5;
  }

  private double distance() {
    return Math.max(aim() - window.high(), window.low() - aim());
  }
}
