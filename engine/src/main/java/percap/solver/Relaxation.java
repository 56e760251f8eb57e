package percap.solver;

import static percap.kernel.Kernels.FLOATS;

import java.util.Arrays;

/**
 * Minimises |(level - X w)_+|^2 over unit vectors w.
 *
 * <p>With the level a little above the best margin, this is a smoothed form of the problem that
 * converges in about 1 / (level - margin) iterations. Its pulls are the shortfalls (level - X w)_+.
 */
final class Relaxation extends Minimiser {
  private static final int MEMORY = 2;
  private static final float LINE_TOLERANCE = 0.9f;

  private int count;
  private float level;
  private float squaredDirection;
  private int iterations;

  /** Starts from the sum of the first {@code count} patterns. */
  Relaxation(Constraints constraints, Preconditioner preconditioner, int count) {
    super(constraints, new Lbfgs(constraints.dimension, preconditioner, MEMORY));
    Arrays.fill(pulls, 0, count, 1);
    constraints.combine(pulls, count, weights);
    preconditioner.apply(weights);
    if (!(FLOATS.dot(weights, weights, dimension) > 0)) {
      weights[0] = 1;
    }
    refreshFields();
  }

  int iterations() {
    return iterations;
  }

  /** Iterates on the first {@code count} patterns, then updates the fields of all patterns. */
  void minimise(int count, double level, int steps) {
    this.count = count;
    this.level = (float) level;
    Arrays.fill(pulls, 0);
    updateDescent();
    for (int step = 0; step < steps && iterate(count); step++) {
      iterations++;
    }
    refreshFields();
    FLOATS.shortfalls(this.level, fields, pulls, count);
  }

  /** Moves along a great circle. */
  @Override
  float advance(float firstSlope) {
    squaredDirection = FLOATS.dot(direction, direction, dimension);
    float size = searchLine(firstSlope, (float) (1 / Math.sqrt(squaredDirection)), LINE_TOLERANCE);
    float shrink = shrink(size);
    if (!(shrink > 0)) {
      return 0;
    }
    FLOATS.mix(shrink, weights, shrink * size, direction, weights, dimension);
    FLOATS.mix(shrink, fields, shrink * size, slopes, fields, count);
    return size;
  }

  @Override
  float slopeAt(float size) {
    float shrink = shrink(size);
    FLOATS.mix(shrink, fields, shrink * size, slopes, trial, count);
    FLOATS.shortfalls(level, trial, pulls, count);
    float along = FLOATS.dot(pulls, slopes, count);
    float radial = FLOATS.dot(pulls, trial, count);
    return shrink * (shrink * size * squaredDirection * radial - along);
  }

  @Override
  void updateDescent() {
    FLOATS.shortfalls(level, fields, pulls, count);
    constraints.combine(pulls, count, descent);
    project(descent);
  }

  @Override
  void project(float[] vector) {
    FLOATS.mix(-FLOATS.dot(vector, weights, dimension), weights, 1, vector, vector, dimension);
  }

  private float shrink(float size) {
    return (float) (1 / Math.sqrt(1 + size * size * squaredDirection));
  }

  void refreshFields() {
    float shrink = (float) (1 / Math.sqrt(FLOATS.dot(weights, weights, dimension)));
    FLOATS.mix(shrink, weights, 0, weights, weights, dimension);
    constraints.fields(weights, constraints.problem.count(), fields);
  }
}
