package percap.internal.descent;

import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import percap.internal.kernel.Kernels;
import percap.internal.linear.PatternOperator;

/**
 * Brings an outlying eigenvalue of X' X down to the rest. A bias or a common mean adds one, about N
 * times the others, which would cost a first-order method most of its speed.
 */
final class Preconditioner {
  private static final int POWER_STEPS = 4;

  /**
   * How far above the upper edge of a random matrix's spectrum an eigenvalue counts as outlying.
   */
  private static final double OUTLYING = 3;

  private final int dimension;
  private final float[] direction;

  /** The share of a vector's part along the outlier that is taken away. */
  private float removed;

  /** The mean eigenvalue of the rest, over the number of patterns: an entry's variance. */
  private double variance;

  /** Runs the power method, from one of the patterns, for as long as it finds an outlier. */
  Preconditioner(PatternOperator constraints, int count) {
    dimension = constraints.dimension;
    direction = Kernels.floats(dimension);
    double trace = count * (Math.pow(constraints.length, 2) + Math.pow(constraints.biasScale, 2));
    variance = trace / count / dimension;
    double edge = variance * Math.pow(Math.sqrt(count) + Math.sqrt(dimension), 2);
    float[] fields = Kernels.floats(count);
    fields[0] = 1;
    constraints.combine(fields, count, direction);
    normalise();
    double eigenvalue = 0;
    for (int step = 0; step < POWER_STEPS; step++) {
      constraints.fields(direction, count, fields);
      Arrays.fill(fields, count, fields.length, 0);
      constraints.combine(fields, count, direction);
      eigenvalue = normalise();
      if (!(eigenvalue > (step == 0 ? 1 : OUTLYING) * edge && eigenvalue < 2 * trace)) {
        return;
      }
    }
    variance = Math.max(1e-6 * trace, trace - eigenvalue) / count / dimension;
    removed = (float) (1 - variance * count / eigenvalue);
  }

  double variance() {
    return variance;
  }

  void apply(float[] vector) {
    if (removed > 0) {
      float along = FLOATS.dot(vector, direction, dimension);
      FLOATS.mix(-removed * along, direction, 1, vector, vector, dimension);
    }
  }

  /** A vector times what {@link #apply} would make of it. */
  float squaredLength(float[] vector) {
    float along = removed > 0 ? FLOATS.dot(vector, direction, dimension) : 0;
    return FLOATS.dot(vector, vector, dimension) - removed * along * along;
  }

  private double normalise() {
    double norm = Math.sqrt(FLOATS.dot(direction, direction, dimension));
    FLOATS.mix((float) (1 / norm), direction, 0, direction, direction, dimension);
    return norm;
  }
}
