package percap.capacity;

import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Weights;
import percap.internal.options.Catalogue;
import percap.internal.options.Options;
import percap.internal.study.Campaign;
import percap.internal.weights.WeightKind;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.solver.Threshold;
import percap.study.Measurable;
import percap.study.Plan;
import percap.study.Sampling;
import percap.study.Sampling.Instances;
import percap.study.Sampling.Precision;
import percap.study.Sampling.Shard;

/**
 * An experiment that measures an ensemble's capacity at one N. It is an immutable value, and with
 * its seed it fixes the result, whatever the threads or the machine; only the ends of wide brackets
 * may differ between vector widths.
 *
 * <pre>{@code
 * Estimate estimate = Capacity.of(Ensemble.distance(0.1, 0)).dimension(200).instances(1000).measure();
 * }</pre>
 */
public record Capacity(
    Ensemble ensemble,
    int dimension,
    double kappa,
    long seed,
    Sampling sampling,
    Method method,
    Weights weights)
    implements Measurable<Estimate> {
  public Capacity {
    Options.N.check(dimension);
    kappa = Options.KAPPA.check(kappa);
    WeightKind kind = WeightKind.of(weights);
    kind.check(ensemble);
    if (kind.isExhaustive()
        && !(method instanceof Method.Certified it
            && it.resolution().orElse(0) == 0
            && !it.adaptive())) {
      throw new BadParameter(
          "weights",
          "is "
              + weights
              + ", whose thresholds are always exact; leave out `method` and `resolution`");
    }
    if (sampling instanceof Precision && !(method instanceof Method.Certified)) {
      throw new BadParameter("precision", "works only with `method=certified`; give `instances`");
    }
    if (sampling instanceof Shard && !(method instanceof Method.Certified)) {
      throw new BadParameter(
          "shard",
          "works only with `method=certified`: the others choose each load from all instances");
    }
  }

  /** N = 200, kappa = 0, seed 1, and proved thresholds of 100 instances. */
  public static Capacity of(Ensemble ensemble) {
    return new Capacity(
        ensemble,
        200,
        0,
        Options.SEED.byDefault(),
        new Instances(Options.INSTANCES.byDefault()),
        Method.certified(),
        Options.WEIGHTS.byDefault());
  }

  public Capacity dimension(int dimension) {
    return new Capacity(ensemble, dimension, kappa, seed, sampling, method, weights);
  }

  public Capacity kappa(double kappa) {
    return new Capacity(ensemble, dimension, kappa, seed, sampling, method, weights);
  }

  public Capacity seed(long seed) {
    return new Capacity(ensemble, dimension, kappa, seed, sampling, method, weights);
  }

  public Capacity instances(int count) {
    return sampling(new Instances(count));
  }

  /** Takes as many instances as it needs for this standard error. */
  public Capacity precision(double stderr) {
    return sampling(new Precision(stderr));
  }

  public Capacity sampling(Sampling sampling) {
    return new Capacity(ensemble, dimension, kappa, seed, sampling, method, weights);
  }

  /** Lets each bracket be this wide in alpha; 0 demands exact thresholds. */
  public Capacity resolution(double resolution) {
    return method(certified().withResolution(resolution));
  }

  /**
   * Finds only those thresholds exactly that decide the capacity and its interval, which is several
   * times quicker. Both equal those of exact thresholds, but there is no curve and no variance.
   */
  public Capacity adaptive() {
    return method(certified().withAdaptiveResolution());
  }

  private Method.Certified certified() {
    if (!(method instanceof Method.Certified certified)) {
      throw new BadParameter("resolution", "works only with `method=certified`");
    }
    return certified;
  }

  public Capacity method(Method method) {
    return new Capacity(ensemble, dimension, kappa, seed, sampling, method, weights);
  }

  /** Binary weights need binary inputs, and are enumerated, so N must be small. */
  public Capacity weights(Weights weights) {
    return new Capacity(ensemble, dimension, kappa, seed, sampling, method, weights);
  }

  @Override
  public Plan<Estimate> plan() {
    return new CapacityStudy(this);
  }

  /** Whether the first {@code count} units of an instance can be stored, as a search asks it. */
  public Problem problem(int instance, int count) {
    return problem(ensemble.at(dimension).draw(seed, instance, count));
  }

  /**
   * Searches one instance as the certified method does, on this thread, and returns the proofs too.
   * They are proofs of its {@link #problem} at the threshold's two ends.
   */
  public Threshold threshold(int instance) {
    Capacity certified = method instanceof Method.Certified ? this : method(Method.certified());
    return new CapacityStudy(certified).search(instance, SearchMonitor.current());
  }

  Problem problem(Patterns patterns) {
    return Problem.of(patterns)
        .withKappa(kappa)
        .withBias(ensemble.learnsBias())
        .withDomain(WeightKind.of(weights).domain());
  }

  /**
   * Measures several experiments, with no core idle between them. Both consumers are called on this
   * thread; interrupting it ends the run with a {@code CancellationException}.
   *
   * @param results gets the estimates in order, each soon after it and those before it are known
   * @throws BadParameter before anything runs, if an experiment is impossible or cannot fit in
   *     memory
   */
  public static void measureAll(
      List<Capacity> experiments,
      ForkJoinPool pool,
      Consumer<Estimate> results,
      Consumer<Progress> progress) {
    Campaign.run(
        experiments.stream().map(CapacityStudy::new).toList(),
        pool,
        results,
        status -> progress.accept(status.as(Progress::new)));
  }

  /** Writes the experiment down, under the names of the command line's options. */
  public SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = Catalogue.describe(ensemble);
    description.put("n", dimension);
    if (weights != Options.WEIGHTS.byDefault()) {
      description.put("weights", weights.toString());
    }
    description.put("kappa", kappa);
    description.put("seed", seed);
    description.putAll(method.describe());
    description.putAll(sampling.describe());
    return description;
  }

  /** Reads what {@link #describe} writes. Only the ensemble and {@code n} are required. */
  public static Capacity read(Arguments given) {
    Capacity experiment =
        of(Catalogue.read(given))
            .dimension(Options.N.read(given))
            .kappa(Options.KAPPA.read(given))
            .seed(Options.SEED.read(given))
            .method(Method.read(given))
            .weights(Options.WEIGHTS.read(given));
    return experiment.sampling(Sampling.read(given));
  }
}
