package percap.internal.sampling;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import java.util.stream.IntStream;
import percap.internal.kernel.Kernels;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;

/**
 * A linear map v = R w that widens a thin set of solutions until the ball can cross it.
 *
 * <p>Patterns map to patterns, so the stretched set is that of another problem, and is measured as
 * any other. The volume of the first follows from the mean of the map's Jacobian over it. R'R is
 * the identity plus a share of the walls' Hessian at the analytic centre, which is Dikin's
 * ellipsoid. That share is kept so small that the Jacobian varies little between solutions.
 *
 * <p>A margin is relative to |w|, which is not constant on the stretched sphere. So the stretched
 * problem takes the margin at the shortest w that solutions have, and what it holds beyond them
 * gets the weight 0.
 */
final class Stretch {
  /** The stretched problem's walls. */
  final Walls walls;

  /** Its analytic centre. */
  final double[] centre;

  private final int dimension;
  private final double kappa;
  private final Triangle map;
  private final double[][] stretched;

  Stretch(Patterns patterns, double kappa, double[] solution, SearchMonitor monitor) {
    this.kappa = kappa;
    dimension = patterns.dimension();
    int count = patterns.count();
    double[][] rows = new double[count][Kernels.padded(dimension)];
    IntStream.range(0, count).forEach(i -> patterns.row(i, rows[i]));
    AnalyticCentre middle = new AnalyticCentre(rows, dimension, kappa, solution, monitor);
    double precision = middle.precision();
    // Each wall adds about 1 to a solution's squared distance from the centre, in Dikin's norm.
    double farthest = count + 8 * Math.sqrt(count) + 10;
    double marginShare = Arrays.stream(middle.gaps).map(gap -> kappa / gap).sum() / precision;
    double damping = 4 + 2 * Math.sqrt(Math.min(count, dimension)) + marginShare * farthest / 3;
    map = new Triangle(dimension);
    for (int i = 0; i < count; i++) {
      monitor.step();
      double[] tangent = rows[i].clone();
      double along = dot(tangent, middle.point) / dot(middle.point, middle.point);
      DOUBLES.addScaled(-along, middle.point, tangent, dimension);
      map.add(1 / (middle.gaps[i] * Math.sqrt(damping * precision)), tangent);
    }
    stretched = Arrays.stream(rows).map(map::solveTransposed).toArray(double[][]::new);
    centre = map.times(middle.point);
    double shortest = 1 / Math.sqrt(1 + farthest / (damping * precision));
    walls =
        new Walls(
            Patterns.of(
                Arrays.stream(stretched)
                    .map(row -> Arrays.copyOf(row, dimension))
                    .toArray(double[][]::new),
                IntStream.generate(() -> 1).limit(count).toArray()),
            kappa * shortest,
            map.solveTransposed(middle.push()));
  }

  /** The memory that stretching so many patterns takes, beside the walls. */
  static double bytes(double patterns, int dimension) {
    return Double.BYTES * (4 * patterns + dimension) * Kernels.padded(dimension);
  }

  /**
   * The log of the area that a unit of area around this stretched point had before; minus infinity
   * if it is no solution.
   */
  double logJacobian(double[] point) {
    double[] weights = map.solve(point);
    double length = Math.sqrt(dot(weights, weights));
    if (kappa > 0 && Arrays.stream(stretched).anyMatch(row -> dot(row, point) <= kappa * length)) {
      return Double.NEGATIVE_INFINITY;
    }
    return dimension * Math.log(Math.sqrt(dot(point, point)) / length) - map.logDeterminant();
  }

  private double dot(double[] x, double[] y) {
    return DOUBLES.dot(x, y, dimension);
  }
}
