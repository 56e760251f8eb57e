package percap.internal.sampling;

import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import percap.internal.sampling.Runs.Node;
import percap.patterns.Patterns;

/** The log of the solutions' share of the sphere, from the pressure on walls that recede. */
public final class Expansion {
  /** The ball starts at the centre, and each flight takes it about half way to a typical place. */
  private static final int FIRST_SETTLING = 12;

  /** Beyond so many standard deviations of a random stability, a wall is never met. */
  private static final double FAR = 8;

  /** The solutions over which a stretch's Jacobian is averaged, for each flight of a node. */
  private static final int JACOBIANS = 32;

  private Expansion() {}

  /** Each run's two values. The cone has a solution. */
  public static List<double[]> of(Patterns patterns, double kappa, Cone cone, Runs runs) {
    if (!cone.isThin) {
      Walls walls = new Walls(patterns, kappa, cone.pole);
      return runs.each(random -> expand(walls, cone.centre, random, runs));
    }
    Stretch stretch = new Stretch(patterns, kappa, cone.centre, runs.monitor);
    return runs.each(random -> {
      double[] volumes = expand(stretch.walls, stretch.centre, random, runs);
      double shrinkage = logMeanJacobian(stretch, random, runs);
      return new double[] {volumes[0] + shrinkage, volumes[1] + shrinkage};
    });
  }

  /**
   * Sets the walls back until only the pole's hemisphere is left, which has half of the sphere.
   * Within it every point sees the centre, so the region stays in one piece. Then brings them in
   * again. A lag makes the pressure read low on the way out and high on the way in. Returns both
   * logs.
   */
  private static double[] expand(
      Walls walls, double[] start, UniformRandomProvider random, Runs runs) {
    double[] centre = walls.unit(start);
    walls.extend(centre);
    double clearance = Math.PI / 2;
    double highest = 0;
    for (int wall = walls.first; wall < walls.last; wall++) {
      clearance = Math.min(clearance, Math.asin(Math.min(1, centre[wall])) - walls.latitude(wall));
      highest = Math.max(highest, walls.latitude(wall));
    }
    double end = highest + Math.min(Math.PI / 2, FAR / Math.sqrt(walls.dimension));
    Billiard ball = new Billiard(walls, start, random, runs.monitor);
    ball.settle(FIRST_SETTLING * runs.flights);
    double[] volumes = {-Math.log(2), -Math.log(2)};
    for (int leg = 0; leg < 2; leg++) {
      List<Node> nodes = Runs.nodes(Math.max(clearance, 1e-15), end, random);
      for (Node node : leg == 0 ? nodes : nodes.reversed()) {
        ball.moveWalls(node.at(), centre);
        ball.settle(runs.flights);
        volumes[leg] -= node.weight() * ball.measure(2 * runs.flights).pressure();
      }
    }
    runs.hits.add(ball.hits());
    return volumes;
  }

  private static double logMeanJacobian(Stretch stretch, UniformRandomProvider random, Runs runs) {
    Billiard ball = new Billiard(stretch.walls, stretch.centre, random, runs.monitor);
    ball.settle(FIRST_SETTLING * runs.flights);
    double logSum = Double.NEGATIVE_INFINITY;
    long draws = 0;
    for (int solutions = 0; solutions < JACOBIANS * runs.flights; draws++) {
      ball.measure(1);
      double logJacobian = stretch.logJacobian(ball.weights());
      solutions += logJacobian == Double.NEGATIVE_INFINITY ? 0 : 1;
      logSum = logSum(logSum, logJacobian);
    }
    runs.hits.add(ball.hits());
    return logSum - Math.log((double) draws);
  }

  /** ln(exp(a) + exp(b)). */
  private static double logSum(double a, double b) {
    double larger = Math.max(a, b);
    return larger == Double.NEGATIVE_INFINITY
        ? larger
        : larger + Math.log1p(Math.exp(Math.min(a, b) - larger));
  }
}
