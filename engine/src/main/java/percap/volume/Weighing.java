package percap.volume;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Streams;
import percap.ensemble.Weights;
import percap.internal.binary.Enumeration;
import percap.internal.options.Budget;
import percap.internal.options.Options;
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

  public Weighing {
    kappa = Options.KAPPA.check(kappa);
    if (beta != Double.POSITIVE_INFINITY) {
      Options.BETA.check(beta);
    }
    Options.EFFORT.check(effort);
    if (isCounted(weights) && effort != 1) {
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
    return of(Options.WEIGHTS.read(given))
        .kappa(Options.KAPPA.read(given))
        .beta(Options.BETA.read(given))
        .effort(Options.EFFORT.read(given));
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
    return !isCounted(weights) && !isCold();
  }

  /** Under the names of options. */
  public SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = new LinkedHashMap<>();
    description.put("weights", weights.toString());
    description.put("kappa", kappa);
    if (!isCold()) {
      description.put("beta", beta);
    }
    if (!isCounted(weights)) {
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
      Patterns patterns, IntFunction<UniformRandomProvider> streams, SearchMonitor monitor) {
    Problem problem = Problem.of(patterns).withKappa(kappa);
    if (isCounted(weights)) {
      long[] counts =
          isCold()
              ? new long[] {Enumeration.solutions(problem, monitor)}
              : Enumeration.errors(problem, monitor);
      return LogVolume.counted(counts, patterns.dimension(), beta);
    }
    Cone cone = new Cone(problem, monitor);
    if (isCold() && !cone.isSolved()) {
      return LogVolume.unsolved(cone.verdict);
    }
    long bytes = cost(patterns.count(), patterns.dimension()).bytes();
    Budget.requireMemory(
        "data", "need, for a volume,", bytes, Memory.budget(), () -> "fewer patterns");
    Runs runs = new Runs(patterns.count(), patterns.dimension(), kappa, effort, streams, monitor);
    return new SphereIntegral(patterns, cone, this, runs).compute();
  }

  /** What one volume takes. */
  CostEstimate cost(int patterns, int dimension) {
    if (!isCounted(weights)) {
      return Runs.cost(patterns, dimension, kappa, effort);
    }
    return isCold()
        ? Enumeration.costOfSolutions(dimension, patterns, kappa)
        : Enumeration.costOfErrors(dimension, patterns);
  }

  void requireDimension(String parameter, int dimension) {
    if (!isCounted(weights) && dimension < 2) {
      throw new BadParameter(
          parameter,
          "must have N of 2 or more for a volume on the sphere; or use `weights=binary`");
    }
  }

  /** Whether the weight vectors are counted, and not sampled on the sphere. */
  static boolean isCounted(Weights weights) {
    return switch (weights) {
      case SPHERICAL -> false;
      case BINARY -> true;
    };
  }
}
