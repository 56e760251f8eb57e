package percap.volume;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import percap.capacity.Capacity;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Streams;
import percap.ensemble.Weights;
import percap.internal.binary.Enumeration;
import percap.internal.sampling.Cone;
import percap.internal.sampling.Runs;
import percap.internal.work.CostEstimate;
import percap.internal.work.Memory;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;

/**
 * How weight vectors are weighed: each by exp(-beta errors), where a stability of kappa or less is
 * an error. Binary ones are counted exactly, and spherical ones sampled.
 *
 * @param beta infinite for zero temperature, where only solutions count
 * @param effort scales the time spent on sampling; four times as much halves the error
 */
public record Weighing(Weights weights, double kappa, double beta, int effort) {
  private static final int MOST_EFFORT = 100_000;

  public Weighing {
    kappa = Capacity.checkKappa(kappa);
    if (beta != Double.POSITIVE_INFINITY) {
      BadParameter.within("beta", beta, 1e-6, 1000);
    }
    BadParameter.within("effort", effort, 1, MOST_EFFORT);
    if (weights == Weights.BINARY && effort != 1) {
      throw new BadParameter(
          "effort", "does not apply to binary weights, which are counted exactly");
    }
  }

  /** At zero temperature, with no margin. */
  public static Weighing of(Weights weights) {
    return new Weighing(weights, 0, Double.POSITIVE_INFINITY, 1);
  }

  /** Reads what {@link #describe} writes; all of it is optional. */
  public static Weighing read(Arguments given) {
    return of(Weights.read(given))
        .kappa(given.number("kappa", 0))
        .beta(given.number("beta", Double.POSITIVE_INFINITY))
        .effort(given.has("effort") ? given.whole("effort", 1, MOST_EFFORT) : 1);
  }

  public Weighing kappa(double kappa) {
    return new Weighing(weights, kappa, beta, effort);
  }

  public Weighing beta(double beta) {
    return new Weighing(weights, kappa, beta, effort);
  }

  public Weighing effort(int effort) {
    return new Weighing(weights, kappa, beta, effort);
  }

  /** Whether the temperature is zero. */
  public boolean isCold() {
    return beta == Double.POSITIVE_INFINITY;
  }

  /** Whether results can have {@link Sampled#isBounded bounds} in place of values. */
  public boolean mayGiveBounds() {
    return weights == Weights.SPHERICAL && !isCold();
  }

  /** Under the names of options. */
  public SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = new LinkedHashMap<>();
    description.put("weights", weights.toString());
    description.put("kappa", kappa);
    if (!isCold()) {
      description.put("beta", beta);
    }
    if (weights == Weights.SPHERICAL) {
      description.put("effort", effort);
    }
    return description;
  }

  /** The volume of these patterns. It runs on this thread, and on any idle workers of its pool. */
  public LogVolume logVolume(Patterns patterns, long seed) {
    requireDimension("data", patterns.dimension());
    return logVolume(patterns, Streams.of(seed, "volume", 0)::tuple, SearchMonitor.unwatched());
  }

  LogVolume logVolume(
      Patterns patterns, IntFunction<UniformRandomProvider> streams, SearchMonitor activity) {
    Problem problem = Problem.of(patterns).withKappa(kappa);
    if (weights == Weights.BINARY) {
      long[] counts =
          isCold()
              ? new long[] {Enumeration.solutions(problem, activity)}
              : Enumeration.errors(problem, activity);
      return LogVolume.counted(counts, patterns.dimension(), beta);
    }
    Cone cone = new Cone(problem, activity);
    if (isCold() && !cone.isSolved()) {
      return LogVolume.unsolved(cone.verdict);
    }
    long bytes = demand(patterns.count(), patterns.dimension()).bytes();
    if (bytes > Memory.budget()) {
      throw new BadParameter(
          "data",
          "need about %s for a volume, but %s are available; use fewer patterns, or more memory"
              .formatted(Memory.show(bytes), Memory.show(Memory.budget())));
    }
    Runs runs = new Runs(patterns.count(), patterns.dimension(), kappa, effort, streams, activity);
    return new SphereIntegral(patterns, cone, this, runs).compute();
  }

  /** What one volume takes. */
  public CostEstimate demand(int patterns, int dimension) {
    if (weights == Weights.SPHERICAL) {
      return Runs.cost(patterns, dimension, kappa, effort);
    }
    return isCold()
        ? Enumeration.demandOfSolutions(dimension, patterns, kappa)
        : Enumeration.demandOfErrors(dimension, patterns);
  }

  void requireDimension(String parameter, int dimension) {
    if (weights == Weights.SPHERICAL && dimension < 2) {
      throw new BadParameter(
          parameter,
          "must have N of 2 or more for a volume on the sphere; or use --weights binary");
    }
  }
}
