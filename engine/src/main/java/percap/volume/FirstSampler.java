package percap.volume;

import percap.internal.sampling.Cone;
import percap.internal.sampling.Runs;
import percap.internal.sampling.Walls;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;

/** The sampler of release 0.3.0 and before, whose readings run folders may still hold. */
final class FirstSampler {
  /** Up to this beta it reached equilibrium, except in thin wedges. */
  private static final double COLDEST = 3;

  /** With so many flights at a node it settled between few walls too. */
  private static final int ENOUGH_FLIGHTS = 4;

  private FirstSampler() {}

  /** Whether it could misread these patterns, or a set of {@code fewest} of them. */
  static boolean isBiased(Patterns patterns, int fewest, Weighing weighing) {
    int dimension = patterns.dimension();
    double kappa = weighing.kappa();
    boolean biased =
        weighing.isCold()
            ? 2 * fewest < dimension && Runs.flights(dimension, weighing.effort()) < ENOUGH_FLIGHTS
            : weighing.beta() > COLDEST
                || dimension == 2
                || new Walls(patterns, kappa, new double[0]).haveThinWedge();
    SearchMonitor monitor = new SearchMonitor(Thread.currentThread()::isInterrupted);
    return biased || new Cone(Problem.of(patterns).withKappa(kappa), monitor).isThin;
  }
}
