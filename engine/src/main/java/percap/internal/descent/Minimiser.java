package percap.internal.descent;

import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;

/**
 * Minimises a function of the weights' fields, in floats, by L-BFGS. An iteration takes one product
 * with X and one with X'; its line search needs only the fields. It proves nothing.
 */
abstract sealed class Minimiser permits Relaxation, HingeMinimiser {
  private static final int LINE_SEARCH_STEPS = 8;

  final PatternOperator constraints;
  final int dimension;
  final float[] weights;
  final float[] fields;

  /** How hard each pattern pulls on the weights. They approximate the multipliers. */
  final float[] pulls;

  final float[] direction;

  /** The fields of the direction. */
  final float[] slopes;

  /** The fields at a point along the direction. */
  final float[] trial;

  /** The negative gradient. */
  float[] descent;

  /** X' l, and the pulls l that it has been brought up to. */
  private final float[] sum;

  private final float[] summed;
  private final Lbfgs lbfgs;
  private float[] previousDescent;

  Minimiser(PatternOperator constraints, Lbfgs lbfgs) {
    this.constraints = constraints;
    this.lbfgs = lbfgs;
    dimension = constraints.dimension;
    weights = Kernels.floats(dimension);
    direction = Kernels.floats(dimension);
    descent = Kernels.floats(dimension);
    previousDescent = Kernels.floats(dimension);
    fields = Kernels.floats(constraints.problem.count());
    pulls = new float[fields.length];
    slopes = new float[fields.length];
    trial = new float[fields.length];
    sum = Kernels.floats(dimension);
    summed = new float[fields.length];
  }

  /** Removes a vector's part that the weights cannot move along. */
  abstract void project(float[] vector);

  /** Moves the weights and fields along the direction, and returns the step's size; 0 for none. */
  abstract float advance(float firstSlope);

  /** The function's slope after a step of this size. */
  abstract float slopeAt(float size);

  /** Sets the pulls and the descent from the fields. */
  abstract void updateDescent();

  /**
   * Sets the descent to X' l, by adding the change of the pulls. So a sketch's error shrinks with
   * the steps.
   */
  final void addPulls(int count) {
    FLOATS.mix(1, pulls, -1, summed, trial, count);
    System.arraycopy(pulls, 0, summed, 0, count);
    constraints.combine(trial, count, descent);
    FLOATS.mix(1, descent, 1, sum, sum, dimension);
    System.arraycopy(sum, 0, descent, 0, sum.length);
  }

  /** Makes the next {@link #addPulls} start afresh. */
  final void forgetPulls() {
    Arrays.fill(summed, 0);
    Arrays.fill(sum, 0);
  }

  /** The length of the gradient; 0 at a minimum. */
  final double steepness() {
    return Math.sqrt(FLOATS.dot(descent, descent, dimension));
  }

  /** Takes a step on the first {@code count} patterns, if rounding leaves one. */
  final boolean iterate(int count) {
    constraints.monitor.step();
    lbfgs.direction(descent, direction);
    project(direction);
    float slope = -FLOATS.dot(descent, direction, dimension);
    if (!(slope < 0)) {
      return false;
    }
    constraints.fields(direction, count, slopes);
    float size = advance(slope);
    if (!(size > 0)) {
      return false;
    }
    float[] spare = previousDescent;
    previousDescent = descent;
    descent = spare;
    updateDescent();
    lbfgs.remember(size, direction, previousDescent, descent);
    return true;
  }

  /**
   * Finds where the slope vanishes, by a safeguarded secant method.
   *
   * @param tolerance the share of the first slope that may be left before the last secant step
   */
  final float searchLine(float firstSlope, float longest, float tolerance) {
    float low = 0;
    float lowSlope = firstSlope;
    float size = Math.min(1, longest);
    for (int step = 0; step < LINE_SEARCH_STEPS; step++) {
      float slope = slopeAt(size);
      float root = slope > lowSlope ? size - slope * (size - low) / (slope - lowSlope) : longest;
      if (Math.abs(slope) <= -tolerance * firstSlope) {
        return Math.min(root, longest);
      }
      if (slope < 0) {
        low = size;
        lowSlope = slope;
      } else {
        longest = size;
      }
      size = Math.min(root, low + 0.9f * (longest - low));
    }
    return size;
  }
}
