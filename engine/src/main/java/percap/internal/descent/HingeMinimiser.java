package percap.internal.descent;

import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;
import percap.internal.matrix.Sketch;

/**
 * Minimises, over all w, the convex function whose negative gradient is offset + X' l - margin
 * sum(l) w / |w|, with the pulls l = max(floor, level + margin |w| - X w). A bias is no part of
 * |w|.
 *
 * <p>With no floor and no offset, that is |(level + margin |w| - X w)_+|^2 / 2.
 */
final class HingeMinimiser extends Minimiser {
  private static final float LINE_TOLERANCE = 0.3f;
  private static final float LONGEST_STEP = 1000;

  /** Iterations between exact products, where a fine or a coarse sketch supplies the others. */
  private static final int FINE_SPELL = 32;

  private static final int COARSE_SPELL = 12;

  /** For each pattern, its least pull; zero past {@link #count}. */
  final float[] floors;

  final float[] offset;

  private final int count;
  private final float level;
  private final float margin;
  private final float[] ones;
  private @Nullable Sketch sketch;

  /** Whether the products of this iteration come from the sketch. */
  private boolean steered;

  private float slopeError;
  private int sinceExact;
  private double squaredWeights;
  private double alongDirection;
  private double squaredDirection;

  /**
   * Starts from w = 0, with no floor and no offset. Set them, then call {@link #start} or {@link
   * #updateDescent}.
   */
  HingeMinimiser(
      PatternOperator constraints,
      Preconditioner preconditioner,
      int count,
      double level,
      double margin,
      int memory) {
    super(constraints, new Lbfgs(constraints.dimension, preconditioner, memory));
    this.count = count;
    this.level = (float) level;
    this.margin = (float) margin;
    floors = Kernels.floats(count);
    offset = Kernels.floats(dimension);
    ones = Kernels.floats(count);
    Arrays.fill(ones, 0, count, 1);
  }

  /** Starts from a multiple of another minimiser's weights. */
  void start(double scale, Minimiser other) {
    FLOATS.mix((float) scale, other.weights, 0, other.weights, weights, dimension);
    FLOATS.mix((float) scale, other.fields, 0, other.fields, fields, count);
    updateDescent();
  }

  /** Takes most products from a sketch of the patterns, unless that is null. */
  HingeMinimiser steeredBy(@Nullable Sketch sketch) {
    this.sketch = sketch;
    if (sketch != null) {
      sketch.unfocus();
    }
    return this;
  }

  boolean iterate() {
    if (sketch == null) {
      return iterate(count);
    }
    if (sinceExact >= (sketch.isFine() ? FINE_SPELL : COARSE_SPELL)) {
      refresh();
    }
    sinceExact++;
    if (iterateOnSketch()) {
      return true;
    }
    // The sketch's errors may have spoiled the direction, so exact products have the last word.
    refresh();
    return iterate(count);
  }

  private boolean iterateOnSketch() {
    steered = true;
    constraints.steerBy(sketch);
    boolean moved = iterate(count);
    constraints.steerBy(null);
    steered = false;
    return moved;
  }

  /** Turns to exact products, and says whether the state had rested on the sketch. */
  boolean confirm() {
    boolean sketched = sinceExact > 0;
    if (sketched) {
      refresh();
    }
    return sketched;
  }

  private void refresh() {
    sinceExact = 0;
    constraints.fields(weights, count, fields);
    updateDescent();
  }

  /** |w|. */
  double norm() {
    return Math.sqrt(squaredWeights);
  }

  double totalPull() {
    return FLOATS.dot(pulls, ones, count);
  }

  float largestPull() {
    float largest = 0;
    for (int i = 0; i < count; i++) {
      largest = Math.max(largest, pulls[i]);
    }
    return largest;
  }

  /** About |X' l| / sum(l), and more by what balancing the labels for a bias could add. */
  double marginBound() {
    double along = margin * totalPull();
    double excess = constraints.inputDot(descent, weights) / norm();
    double length = Math.sqrt(along * (along + 2 * excess) + Math.pow(steepness(), 2));
    return (length + Math.abs(descent[constraints.inputs])) / totalPull();
  }

  /** Replaces the fields, in which rounding errors add up, by precise ones. */
  void correct(double[] precise) {
    for (int i = 0; i < count; i++) {
      fields[i] = (float) precise[i];
    }
    sinceExact = 0;
    updateDescent();
  }

  @Override
  void project(float[] vector) {}

  @Override
  float advance(float firstSlope) {
    alongDirection = constraints.inputDot(weights, direction);
    squaredDirection = constraints.inputDot(direction, direction);
    // The terms of the slope nearly cancel, so a sketch's slopes serve only for its change.
    slopeError = 0;
    slopeError = steered ? slope(alongDirection, norm()) - firstSlope : 0;
    float size = searchLine(firstSlope, LONGEST_STEP, LINE_TOLERANCE);
    if (size > 0) {
      FLOATS.mix(size, direction, 1, weights, weights, dimension);
      FLOATS.mix(size, slopes, 1, fields, fields, count);
    }
    return size;
  }

  @Override
  float slopeAt(float size) {
    double along = alongDirection + size * squaredDirection;
    double norm = Math.sqrt(Math.max(0, squaredWeights + size * (alongDirection + along)));
    FLOATS.mix(size, slopes, 1, fields, trial, count);
    pull(trial, norm);
    return slope(along, norm);
  }

  private float slope(double along, double norm) {
    double inward = margin > 0 && norm > 0 ? margin * totalPull() * along / norm : 0;
    return (float) inward
        - FLOATS.dot(pulls, slopes, count)
        - FLOATS.dot(offset, direction, dimension)
        - slopeError;
  }

  @Override
  void updateDescent() {
    squaredWeights = constraints.inputDot(weights, weights);
    pull(fields, norm());
    if (sketch == null) {
      constraints.combine(pulls, count, descent);
    } else {
      if (!steered) {
        forgetPulls();
      }
      Arrays.fill(trial, count, Kernels.padded(count), 0);
      addPulls(count);
    }
    FLOATS.mix(1, offset, 1, descent, descent, dimension);
    if (margin > 0 && squaredWeights > 0) {
      int bias = constraints.inputs;
      float imbalance = descent[bias];
      FLOATS.mix((float) (-margin * totalPull() / norm()), weights, 1, descent, descent, dimension);
      descent[bias] = imbalance;
    }
  }

  private void pull(float[] at, double norm) {
    float raised = (float) (level + margin * norm);
    for (int i = 0; i < count; i++) {
      pulls[i] = Math.max(floors[i], raised - at[i]);
    }
  }
}
