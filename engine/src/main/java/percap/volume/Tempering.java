package percap.volume;

import java.util.List;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;
import percap.internal.sampling.Billiard;
import percap.internal.sampling.Cone;
import percap.internal.sampling.Runs;
import percap.internal.sampling.Runs.Node;
import percap.internal.sampling.Walls;
import percap.internal.statistics.Crossing;

/**
 * Runs that integrate the mean errors over beta, cooling from a random start and heating again.
 *
 * @param beta where they turned
 * @param grain the share of all runs' time at beta that one rare episode would take. Runs that had
 *     none show no scatter from it, so it is added to their error.
 */
record Tempering(double beta, double grain, List<Run> runs) {
  /**
   * The mean errors at beta are a result of their own, so they get the flights of several nodes.
   */
  private static final int AT_BETA = 24;

  /** With the fewest flights, the ball still climbs over walls often enough up to this beta. */
  private static final double COLDEST = 5;

  /**
   * The same where walls make thin wedges. The ball stays in one, or leaves it, only by taking a
   * fresh velocity there, which happens once in about exp(beta) flights.
   */
  private static final double COLDEST_IN_WEDGES = 3;

  /** A flight meets so few walls again and again at one speed, as it does a wedge's. */
  private static final int FEW_WALLS = 12;

  /** Runs that stick did so about this far below their beta. */
  private static final double FROZEN_SPAN = 2;

  /**
   * Each array has an entry for cooling and one for heating. A lag makes the errors read high in
   * the first and low in the second.
   *
   * @param shares at beta, the share of time spent with 0, 1, ... errors
   */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares it.
  record Run(double[] logZ, double[] errors, double[][] shares) {}

  /** Goes as near to {@code wanted} as the ball stays mobile. */
  static Tempering towards(double wanted, Walls walls, Cone cone, Runs runs) {
    boolean wedges =
        walls.last - walls.first <= Math.min(FEW_WALLS, walls.dimension / 2)
            || walls.haveThinWedge();
    double beta = Math.min(wanted, (wedges ? COLDEST_IN_WEDGES : COLDEST) + Math.log(runs.flights));
    // In flights. The ball leaves a hollow at one hit in exp(beta), and a wedge only between
    // flights.
    double attempts = wedges ? 1 : Billiard.hitsPerFlight(walls.dimension);
    double episode = walls.last == walls.first ? 0 : 1 + Math.exp(beta) / attempts;
    double grain = episode / (2.0 * Runs.COUNT * AT_BETA * runs.flights);
    return new Tempering(beta, grain, runs.each(random -> run(beta, walls, cone, random, runs)));
  }

  Sampled logZ() {
    return sampled(Run::logZ).withError(Math.min(1, beta) * grain).withDrift(frozen() / 2);
  }

  Sampled errors() {
    return sampled(Run::errors).withError(grain).withDrift(frozen());
  }

  private Sampled sampled(Function<Run, double[]> legs) {
    return Sampled.of(runs.stream().map(legs).toList());
  }

  /**
   * How much further the errors would have fallen, had the runs not stuck in minima of their own.
   * They fall with beta at the rate of their variance. The part of it that is frozen shows between
   * the runs, beyond what the variance within them explains, as in Gelman and Rubin's test.
   */
  double frozen() {
    double within = runs.stream().mapToDouble(Tempering::variance).average().orElseThrow();
    double between =
        Crossing.variance(
            runs.stream().mapToDouble(run -> (run.errors[0] + run.errors[1]) / 2).toArray());
    return FROZEN_SPAN * Math.max(0, between - within / 8);
  }

  /** Of the errors over time, about each leg's own mean. */
  private static double variance(Run run) {
    double sum = 0;
    for (int leg = 0; leg < 2; leg++) {
      for (int errors = 0; errors < run.shares[leg].length; errors++) {
        sum += run.shares[leg][errors] * Math.pow(errors - run.errors[leg], 2);
      }
    }
    return sum / 2;
  }

  private static Run run(
      double beta, Walls walls, Cone cone, UniformRandomProvider random, Runs runs) {
    Run run = new Run(new double[2], new double[2], new double[2][]);
    Billiard ball = new Billiard(walls, new double[0], random, runs.monitor);
    integrate(ball, Runs.nodes(1, beta, random), run, 0, runs.flights);
    dwell(ball, beta, run, 0, runs.flights);
    if (cone.isSolved() && !cone.isThin) {
      // Cooling can miss a small set of solutions, so heating starts within it. From a thin one
      // the ball would take too many hits to come out.
      runs.hits.add(ball.hits());
      ball = new Billiard(walls, cone.centre, random, runs.monitor);
    }
    dwell(ball, beta, run, 1, runs.flights);
    integrate(ball, Runs.nodes(1, beta, random).reversed(), run, 1, runs.flights);
    runs.hits.add(ball.hits());
    return run;
  }

  private static void integrate(Billiard ball, List<Node> nodes, Run run, int leg, int flights) {
    for (Node node : nodes) {
      run.logZ[leg] -= node.weight() * measure(ball, node.at(), 2 * flights).errors();
    }
  }

  private static void dwell(Billiard ball, double beta, Run run, int leg, int flights) {
    Billiard.Means means = measure(ball, beta, AT_BETA * flights);
    run.errors[leg] = means.errors();
    run.shares[leg] = means.shares();
  }

  private static Billiard.Means measure(Billiard ball, double beta, int flights) {
    ball.setBeta(beta);
    ball.measure(flights / 2);
    return ball.measure(flights);
  }
}
