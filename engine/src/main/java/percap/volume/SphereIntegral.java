package percap.volume;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import percap.parallel.Split;
import percap.patterns.Patterns;
import percap.solver.Activity;
import percap.solver.Demand;

/**
 * The log of a partition function on the sphere, by thermodynamic integration along a path to one
 * that is known. Each run shifts its nodes at random, so the quadrature adds scatter but no bias.
 */
final class SphereIntegral {
  private static final int RUNS = 8;
  private static final int NODES = 24;
  private static final int FIRST_SETTLING = 4;

  /**
   * The mean errors at beta are a result of their own, so they get the flights of several nodes.
   */
  private static final int AT_BETA = 24;

  /** Beyond so many standard deviations of a random stability, a wall is never met. */
  private static final double FAR = 8;

  private final Patterns patterns;
  private final Cone cone;
  private final Weighing weighing;
  private final IntFunction<UniformRandomProvider> streams;
  private final Activity activity;
  private final int flights;
  private final LongAdder hits = new LongAdder();

  /** A point of a path, and its weight in the integral. */
  private record Node(double at, double weight) {}

  /** {@code streams} gives a generator for each run. */
  SphereIntegral(
      Patterns patterns,
      Cone cone,
      Weighing weighing,
      IntFunction<UniformRandomProvider> streams,
      Activity activity) {
    this.patterns = patterns;
    this.cone = cone;
    this.weighing = weighing;
    this.streams = streams;
    this.activity = activity;
    flights = flights(patterns.dimension(), weighing.effort());
  }

  static Demand demand(int patterns, int dimension, Weighing weighing) {
    return Billiard.demand(
        patterns,
        dimension,
        weighing.kappa(),
        6.0 * RUNS * NODES * flights(dimension, weighing.effort()));
  }

  /** To settle at a node; twice as many measure. They are short at small N, so there are more. */
  private static int flights(int dimension, int effort) {
    return effort * Math.ceilDiv(40, dimension);
  }

  LogVolume compute() {
    activity.enter(Activity.Stage.SAMPLING);
    if (weighing.isCold()) {
      Walls walls = new Walls(patterns, weighing.kappa(), cone.pole);
      Sampled volume = Sampled.of(runs(run -> expand(walls, streams.apply(run))));
      return LogVolume.sampled(cone.verdict, volume, Sampled.exact(0), hits.sum());
    }
    Walls walls = new Walls(patterns, weighing.kappa(), new double[0]);
    double[][] runs = runs(run -> temper(walls, streams.apply(run)));
    double[][] errors =
        Arrays.stream(runs).map(run -> Arrays.copyOfRange(run, 2, 4)).toArray(double[][]::new);
    return LogVolume.sampled(cone.verdict, Sampled.of(runs), Sampled.of(errors), hits.sum());
  }

  private double[][] runs(IntFunction<double[]> run) {
    double[][] results = new double[RUNS][];
    Split.over(
        RUNS,
        1,
        1e9 * demand(patterns.count(), patterns.dimension(), weighing).seconds(),
        (from, to) -> {
          for (int k = from; k < to; k++) {
            results[k] = run.apply(k);
          }
        });
    return results;
  }

  /**
   * Sets the walls back until only the pole's hemisphere is left, which has half of the sphere.
   * Within it every point sees the centre, so the region stays in one piece. Then brings them in
   * again. A lag makes the pressure read low on the way out and high on the way in. Returns both
   * logs.
   */
  private double[] expand(Walls walls, UniformRandomProvider random) {
    double[] centre = walls.unit(cone.centre);
    walls.extend(centre);
    double clearance = Math.PI / 2;
    double highest = 0;
    for (int wall = walls.first; wall < walls.last; wall++) {
      clearance = Math.min(clearance, Math.asin(Math.min(1, centre[wall])) - walls.latitude(wall));
      highest = Math.max(highest, walls.latitude(wall));
    }
    double end = highest + Math.min(Math.PI / 2, FAR / Math.sqrt(walls.dimension));
    Billiard ball = new Billiard(walls, cone.centre, random, activity);
    ball.settle(FIRST_SETTLING * flights);
    double[] volumes = {-Math.log(2), -Math.log(2)};
    for (int leg = 0; leg < 2; leg++) {
      List<Node> nodes = nodes(Math.max(clearance, 1e-15), end, random);
      for (Node node : leg == 0 ? nodes : nodes.reversed()) {
        ball.moveWalls(node.at, centre);
        ball.settle(flights);
        volumes[leg] -= node.weight * ball.measure(2 * flights).pressure();
      }
    }
    hits.add(ball.hits());
    return volumes;
  }

  /**
   * Integrates the mean errors over beta, cooling from a random start and heating again. A lag
   * makes them read high on the way down and low on the way up. Returns both logs, then both means
   * at beta.
   */
  private double[] temper(Walls walls, UniformRandomProvider random) {
    double[] results = new double[4];
    Billiard ball = new Billiard(walls, new double[0], random, activity);
    for (Node node : nodes(1, weighing.beta(), random)) {
      results[0] -= node.weight * errors(ball, node.at, 2 * flights);
    }
    results[2] = errors(ball, weighing.beta(), AT_BETA * flights);
    if (cone.isSolved()) {
      // Cooling can miss a small set of solutions, so heating starts within it.
      hits.add(ball.hits());
      ball = new Billiard(walls, cone.centre, random, activity);
    }
    results[3] = errors(ball, weighing.beta(), AT_BETA * flights);
    for (Node node : nodes(1, weighing.beta(), random).reversed()) {
      results[1] -= node.weight * errors(ball, node.at, 2 * flights);
    }
    hits.add(ball.hits());
    return results;
  }

  private static double errors(Billiard ball, double beta, int flights) {
    ball.setBeta(beta);
    ball.settle(flights / 2);
    return ball.measure(flights).errors();
  }

  /**
   * Nodes from 0 to {@code end}, spaced evenly in ln(scale + x) but for the ends. There they crowd,
   * which makes the integrand vanish and the rule one of second order.
   */
  private static List<Node> nodes(double scale, double end, UniformRandomProvider random) {
    double span = Math.log1p(end / scale);
    int count = (int) Math.max(NODES, 4 * span);
    double shift = random.nextDouble();
    List<Node> nodes = new ArrayList<>();
    for (int k = 0; k < count; k++) {
      double s = (k + shift) / count;
      double at = scale * Math.expm1(span * s * s * (3 - 2 * s));
      nodes.add(new Node(at, (scale + at) * span * 6 * s * (1 - s) / count));
    }
    return nodes;
  }
}
