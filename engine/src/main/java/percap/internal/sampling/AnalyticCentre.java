package percap.internal.sampling;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import percap.internal.kernel.Kernels;
import percap.internal.work.SearchMonitor;

/**
 * The point w of the unit ball that maximises {@code sum ln(x . w - kappa) + N/2 ln(1 - |w|^2)}, by
 * Newton's method. It lies near the mean of the solutions. Its gap to a wall is about a typical
 * solution's, and what it lacks of length 1 is about their spread.
 */
final class AnalyticCentre {
  private static final int MOST_STEPS = 100;
  private static final int BISECTIONS = 20;

  /** The squared Newton decrement at which the centre is found. */
  private static final double TOLERANCE = 0.01;

  final double[] point;

  /** Each pattern's field less kappa. */
  final double[] gaps;

  private final double[][] rows;
  private final double kappa;
  private final int dimension;

  /** Takes padded rows, and any solution to start from. */
  AnalyticCentre(
      double[][] rows, int dimension, double kappa, double[] solution, SearchMonitor monitor) {
    this.rows = rows;
    this.dimension = dimension;
    this.kappa = kappa;
    double[] start = Arrays.copyOf(solution, Kernels.padded(dimension));
    double length = Math.sqrt(dot(start, start));
    double least = Arrays.stream(rows).mapToDouble(row -> dot(row, start)).min().orElseThrow();
    point = Kernels.doubles(dimension);
    gaps = new double[rows.length];
    move((1 / length + kappa / least) / 2, start);
    for (int step = 0; step < MOST_STEPS; step++) {
      if (improve(monitor) < TOLERANCE) {
        break;
      }
    }
  }

  /** One over the variance that solutions have along a direction which no wall confines. */
  double precision() {
    return dimension / (1 - dot(point, point));
  }

  /** The sum of the patterns over their gaps, which at the centre is parallel to it. */
  double[] push() {
    double[] sum = Kernels.doubles(dimension);
    for (int i = 0; i < rows.length; i++) {
      DOUBLES.addScaled(1 / gaps[i], rows[i], sum, dimension);
    }
    return sum;
  }

  /** Takes one step, and returns the squared Newton decrement before it. */
  private double improve(SearchMonitor monitor) {
    double precision = precision();
    double[] gradient = push();
    DOUBLES.addScaled(-precision, point, gradient, dimension);
    Triangle hessian = new Triangle(dimension);
    hessian.add(Math.sqrt(2 * precision / dimension), point);
    for (int i = 0; i < rows.length; i++) {
      monitor.step();
      hessian.add(1 / (gaps[i] * Math.sqrt(precision)), rows[i]);
    }
    double[] half = hessian.solveTransposed(gradient);
    double[] direction = hessian.solve(half);
    move(bestStep(direction, 1 / precision), direction);
    return dot(half, half) / precision;
  }

  /** Doubles a step while the barrier still rises at its end, and then bisects. */
  private double bestStep(double[] direction, double first) {
    double[] rates = Arrays.stream(rows).mapToDouble(row -> dot(row, direction)).toArray();
    double low = 0;
    double high = first;
    while (rises(direction, rates, high)) {
      low = high;
      high *= 2;
    }
    for (int k = 0; k < BISECTIONS; k++) {
      double middle = (low + high) / 2;
      if (rises(direction, rates, middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** False also if the step leaves the solutions or the ball. */
  private boolean rises(double[] direction, double[] rates, double step) {
    double along = dot(point, direction);
    double outward = along + step * dot(direction, direction);
    double room = 1 - dot(point, point) - step * (along + outward);
    double slope = -dimension * outward / room;
    for (int i = 0; i < rates.length; i++) {
      double gap = gaps[i] + step * rates[i];
      if (gap <= 0) {
        return false;
      }
      slope += rates[i] / gap;
    }
    return room > 0 && slope > 0;
  }

  private void move(double step, double[] direction) {
    DOUBLES.addScaled(step, direction, point, dimension);
    Arrays.setAll(gaps, i -> dot(rows[i], point) - kappa);
  }

  private double dot(double[] x, double[] y) {
    return DOUBLES.dot(x, y, dimension);
  }
}
