package percap.solver;

import static percap.kernel.Kernels.FLOATS;

import java.util.Arrays;
import percap.kernel.Kernels;

/**
 * Minimises |(level - X w)_+|^2 over unit vectors w, in floats, by L-BFGS.
 *
 * <p>With the level a little above the best margin, this is a smoothed form of the problem that
 * converges in about 1 / (level - margin) iterations. Its shortfalls l = (level - X w)_+
 * approximate the multipliers. It proves nothing.
 */
final class Relaxation {
  private static final int LINE_SEARCH_STEPS = 8;

  final float[] weights;
  final float[] fields;
  final float[] shortfalls;
  final Preconditioner preconditioner;

  private final Constraints constraints;
  private final int dimension;
  private final Lbfgs lbfgs;
  private final float[] direction;
  private final float[] slopes;
  private final float[] trial;
  private float[] descent;
  private float[] previousDescent;
  private int count;
  private float level;
  private int iterations;

  /** Starts from the sum of the first {@code count} patterns. */
  Relaxation(Constraints constraints, int count) {
    this.constraints = constraints;
    dimension = constraints.dimension;
    weights = Kernels.floats(dimension);
    direction = Kernels.floats(dimension);
    descent = Kernels.floats(dimension);
    previousDescent = Kernels.floats(dimension);
    fields = Kernels.floats(constraints.problem.count());
    shortfalls = new float[fields.length];
    slopes = new float[fields.length];
    trial = new float[fields.length];
    preconditioner = new Preconditioner(constraints, count);
    lbfgs =
        new Lbfgs(
            dimension, preconditioner, (float) (0.5 / (dimension * preconditioner.variance())));

    Arrays.fill(shortfalls, 0, count, 1);
    constraints.combine(shortfalls, count, weights);
    preconditioner.apply(weights);
    if (!(FLOATS.dot(weights, weights, dimension) > 0)) {
      weights[0] = 1;
    }
    refreshFields();
  }

  /** The length of the gradient along the sphere; 0 at a minimum. */
  double steepness() {
    return Math.sqrt(FLOATS.dot(descent, descent, dimension));
  }

  int iterations() {
    return iterations;
  }

  /** Iterates on the first {@code count} patterns, then updates the fields of all patterns. */
  void minimise(int count, double level, int steps) {
    this.count = count;
    this.level = (float) level;
    Arrays.fill(shortfalls, 0);
    updateDescent();
    for (int step = 0; step < steps && iterate(); step++) {
      iterations++;
    }
    refreshFields();
    FLOATS.shortfalls(this.level, fields, shortfalls, count);
  }

  private boolean iterate() {
    lbfgs.direction(descent, direction);
    project(direction);
    float slope = -FLOATS.dot(descent, direction, dimension);
    if (!(slope < 0)) {
      return false;
    }
    constraints.fields(direction, count, slopes);
    float squared = FLOATS.dot(direction, direction, dimension);
    float size = searchLine(slope, squared);
    float shrink = (float) (1 / Math.sqrt(1 + size * size * squared));
    if (!(shrink > 0)) {
      return false;
    }
    FLOATS.mix(shrink, weights, shrink * size, direction, weights, dimension);
    FLOATS.mix(shrink, fields, shrink * size, slopes, fields, count);
    float[] spare = previousDescent;
    previousDescent = descent;
    descent = spare;
    updateDescent();
    lbfgs.remember(size, direction, previousDescent, descent);
    return true;
  }

  /** Finds where the slope along the great circle vanishes, by a safeguarded secant method. */
  private float searchLine(float firstSlope, float squared) {
    float longest = (float) (1 / Math.sqrt(squared));
    float low = 0;
    float lowSlope = firstSlope;
    float size = Math.min(1, longest);
    for (int step = 0; step < LINE_SEARCH_STEPS; step++) {
      float slope = slopeAt(size, squared);
      float root = slope > lowSlope ? size - slope * (size - low) / (slope - lowSlope) : longest;
      if (Math.abs(slope) <= -0.9f * firstSlope) {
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

  private float slopeAt(float size, float squared) {
    float shrink = (float) (1 / Math.sqrt(1 + size * size * squared));
    FLOATS.mix(shrink, fields, shrink * size, slopes, trial, count);
    FLOATS.shortfalls(level, trial, shortfalls, count);
    float along = FLOATS.dot(shortfalls, slopes, count);
    float radial = FLOATS.dot(shortfalls, trial, count);
    return shrink * (shrink * size * squared * radial - along);
  }

  private void updateDescent() {
    FLOATS.shortfalls(level, fields, shortfalls, count);
    constraints.combine(shortfalls, count, descent);
    project(descent);
  }

  /** Removes a vector's part along the weights. */
  void project(float[] vector) {
    FLOATS.mix(-FLOATS.dot(vector, weights, dimension), weights, 1, vector, vector, dimension);
  }

  private void refreshFields() {
    float shrink = (float) (1 / Math.sqrt(FLOATS.dot(weights, weights, dimension)));
    FLOATS.mix(shrink, weights, 0, weights, weights, dimension);
    constraints.fields(weights, constraints.problem.count(), fields);
  }
}
