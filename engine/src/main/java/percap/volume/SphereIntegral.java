package percap.volume;

import java.util.Arrays;
import java.util.List;
import percap.internal.sampling.Boltzmann;
import percap.internal.sampling.Circle;
import percap.internal.sampling.Cone;
import percap.internal.sampling.Expansion;
import percap.internal.sampling.Runs;
import percap.internal.sampling.Walls;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Verdict;

/**
 * The log of a partition function on the sphere, by thermodynamic integration along a path to one
 * that is known.
 */
record SphereIntegral(Patterns patterns, Cone cone, Weighing weighing, Runs runs) {
  LogVolume compute() {
    runs.monitor.enter(SearchMonitor.Stage.SAMPLING);
    if (weighing.isCold()) {
      return result(Sampled.of(solutions()), Sampled.exact(0));
    }
    Walls walls = new Walls(patterns, weighing.kappa(), new double[0]);
    if (walls.dimension == 2) {
      return onCircle(Circle.shares(walls));
    }
    Tempering reached = Tempering.towards(weighing.beta(), walls, cone, runs);
    if (reached.beta() == weighing.beta()) {
      return result(reached.logZ(), reached.errors());
    }
    int least = Math.max(walls.certainErrors, cone.verdict instanceof Verdict.NotSeparable ? 1 : 0);
    Reweighting.Result colder =
        new Reweighting(reached, weighing.beta(), least, this::solutions).result();
    return result(colder.logZ(), colder.errors());
  }

  private LogVolume onCircle(double[] shares) {
    double[] logs = new double[shares.length];
    Arrays.setAll(logs, errors -> Math.log(shares[errors]) - weighing.beta() * errors);
    Boltzmann sum = Boltzmann.ofLogs(logs);
    return result(Sampled.exact(sum.logZ()), Sampled.exact(sum.errors()));
  }

  private List<double[]> solutions() {
    return cone.isSolved() ? Expansion.of(patterns, weighing.kappa(), cone, runs) : List.of();
  }

  private LogVolume result(Sampled logZ, Sampled errors) {
    return LogVolume.sampled(cone.verdict, logZ, errors, runs.hits.sum());
  }
}
