package percap.internal.descent;

import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;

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

  /** For each pattern, its least pull; zero past {@link #count}. */
  final float[] floors;

  final float[] offset;

  private final int count;
  private final float level;
  private final float margin;
  private final float[] ones;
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

  boolean iterate() {
    return iterate(count);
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
    updateDescent();
  }

  @Override
  void project(float[] vector) {}

  @Override
  float advance(float firstSlope) {
    alongDirection = constraints.inputDot(weights, direction);
    squaredDirection = constraints.inputDot(direction, direction);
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
    double inward = margin > 0 && norm > 0 ? margin * totalPull() * along / norm : 0;
    return (float) inward
        - FLOATS.dot(pulls, slopes, count)
        - FLOATS.dot(offset, direction, dimension);
  }

  @Override
  void updateDescent() {
    squaredWeights = constraints.inputDot(weights, weights);
    pull(fields, norm());
    constraints.combine(pulls, count, descent);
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
