package percap.internal.descent;

import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;
import percap.internal.matrix.Sketch;

/**
 * Minimises |(level - X w)_+|^2 over unit vectors w.
 *
 * <p>With the level a little above the best margin, this is a smoothed form of the problem that
 * converges in about 1 / (level - margin) iterations. Its pulls are the shortfalls (level - X w)_+.
 */
final class Relaxation extends Minimiser {
  private static final int MEMORY = 2;
  private static final float LINE_TOLERANCE = 0.9f;

  /** A field seldom moves by more than so many typical entries, times the angle turned. */
  private static final double REACH = 2.5;

  private final double typicalEntry;

  /** The weights at the last exact products. */
  private final float[] anchor;

  private @Nullable Sketch sketch;
  private int count;
  private float level;
  private float squaredDirection;
  private int iterations;

  /** Starts from the sum of the first {@code count} patterns. */
  Relaxation(PatternOperator constraints, Preconditioner preconditioner, int count) {
    super(constraints, new Lbfgs(constraints.dimension, preconditioner, MEMORY));
    typicalEntry = Math.sqrt(preconditioner.variance());
    anchor = Kernels.floats(dimension);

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

  /**
   * Says whether to iterate on a sketch of the patterns. It then supplies only the changes of the
   * fields and the gradient since the last exact ones, so its error shrinks with the steps.
   */
  void useSketch(boolean wanted) {
    sketch = wanted ? constraints.sketch() : null;
  }

  /**
   * Iterates on the first {@code count} patterns, then updates the fields of all patterns.
   *
   * @param drift the angle by which the weights may turn while a sketch leaves patterns out
   */
  void minimise(int count, double level, int steps, double drift) {
    this.count = count;
    this.level = (float) level;
    Arrays.fill(pulls, 0);
    Arrays.fill(trial, 0);
    float ceiling = (float) (level + REACH * drift * typicalEntry);
    double leastOverlap = Math.cos(drift);
    boolean focused = anchor(ceiling);
    for (int step = 0; step < steps && iterate(count); step++) {
      iterations++;
      if (focused && FLOATS.dot(weights, anchor, dimension) < leastOverlap) {
        refreshFields();
        focused = anchor(ceiling);
      }
    }
    refreshFields();
    FLOATS.shortfalls(this.level, fields, pulls, count);
  }

  /** Finds the exact gradient, turns to the sketch, and says whether that leaves patterns out. */
  private boolean anchor(float ceiling) {
    forgetPulls();
    updateDescent();
    System.arraycopy(weights, 0, anchor, 0, dimension);
    constraints.steerBy(sketch);
    return sketch != null && sketch.focus(fields, count, ceiling);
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
    addPulls(count);
    project(descent);
  }

  @Override
  void project(float[] vector) {
    FLOATS.mix(-FLOATS.dot(vector, weights, dimension), weights, 1, vector, vector, dimension);
  }

  private float shrink(float size) {
    return (float) (1 / Math.sqrt(1 + size * size * squaredDirection));
  }

  private void refreshFields() {
    constraints.steerBy(null);
    float shrink = (float) (1 / Math.sqrt(FLOATS.dot(weights, weights, dimension)));
    FLOATS.mix(shrink, weights, 0, weights, weights, dimension);
    constraints.fields(weights, constraints.problem.count(), fields);
  }
}
