package percap.volume;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import percap.capacity.Estimate;
import percap.capacity.Exhaustion;
import percap.capacity.VolumeForecast;
import percap.ensemble.Unit;
import percap.ensemble.Weights;
import percap.internal.study.Outcome;
import percap.internal.study.Outcome.Readings;
import percap.internal.study.Task;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.statistics.Measured;

/**
 * The instances of a {@link Volume}. After the first, their readings come in threes, as in {@link
 * Sampled}: log Z, the mean errors, and omega. Run folders store them in this order.
 */
final class VolumeStudy extends PopulationStudy<VolumeEstimate> {
  private static final int LOG_Z = 1;
  private static final int ERRORS = 4;
  private static final int OMEGA = 7;

  /**
   * Sampled volumes have no counts, and store this revision of the sampler in their place. Readings
   * with none are of the {@link FirstSampler}.
   */
  private static final List<Long> SAMPLER = List.of(2L);

  private final Volume asked;
  private final Weighing weighing;
  private final int dimension;
  private final boolean twoSets;

  VolumeStudy(Volume asked) {
    super(asked.population());
    this.asked = asked;
    weighing = asked.weighing();
    dimension = used.dimension();
    twoSets = used.ensemble().unit() == Unit.PAIRS;
    if (isExhaustive()) {
      Exhaustion.requireDimension(dimension, demand());
    }
  }

  @Override
  public SequencedMap<String, Object> describe() {
    return asked.describe();
  }

  @Override
  public boolean isExhaustive() {
    return weighing.weights() == Weights.BINARY;
  }

  @Override
  public CostEstimate demand() {
    CostEstimate whole =
        weighing.demand(used.count() * used.ensemble().unit().patterns(), dimension);
    double sets = twoSets ? 2 * weighing.demand(used.count(), dimension).seconds() : 0;
    return new CostEstimate(whole.bytes(), whole.seconds() + sets);
  }

  @Override
  public Outcome solve(Task task, SearchMonitor activity) {
    long start = System.nanoTime();
    Patterns patterns = draw(task);
    LogVolume whole = weighing.logVolume(patterns, streams(task, "volume"), activity);
    Sampled omega = Sampled.exact(Double.NaN);
    long steps = whole.steps();
    if (twoSets && whole.logZ().isKnown()) {
      Comparison sets =
          new Comparison(
              set(patterns, 0), set(patterns, 1), weighing, purpose -> streams(task, purpose));
      SynapticDistance distance = sets.given(whole, activity);
      omega = distance.omega();
      steps += distance.first().steps() + distance.second().steps();
    }
    List<Double> values = new ArrayList<>();
    values.add(whole.solvable().map(yes -> yes ? 1.0 : 0).orElse(Double.NaN));
    for (Sampled part : List.of(whole.logZ(), whole.errors(), omega)) {
      values.addAll(part.readings());
    }
    return new Readings(
        task, values, isExhaustive() ? whole.counts() : SAMPLER, Outcome.Cost.since(start, steps));
  }

  @Override
  public boolean isStale(Outcome stored) {
    return !isExhaustive()
        && ((Readings) stored).counts().isEmpty()
        && FirstSampler.isBiased(draw(stored.task()), used.count(), weighing);
  }

  @Override
  protected double stderr(List<Readings> instances) {
    List<Readings> valued = valued(instances);
    return valued.size() < 2 ? Double.NaN : mean(valued, this::entropy).stderr();
  }

  @Override
  protected VolumeEstimate conclude(
      List<Readings> instances, List<String> ofRun, Estimate.Effort effort) {
    List<Readings> valued = valued(instances);
    boolean cold = weighing.isCold();
    Optional<VolumeForecast> theory =
        cold
            ? VolumeForecast.of(used.ensemble(), weighing.weights(), used.load(), weighing.kappa())
            : Optional.empty();
    // No density on the sphere has more entropy than the uniform one.
    Measured entropy = mean(valued, this::entropy).boundedBy(Double.NEGATIVE_INFINITY, 0);
    List<String> notes = notes(ofRun, valued.size(), instances);
    if (isExhaustive()) {
      notes.addAll(Exhaustion.ties(dimension, weighing.kappa()));
    }
    if (valued.stream().anyMatch(it -> entropy(it).isBounded() || part(it, OMEGA).isBounded())) {
      notes.add(Sampled.BOUNDED);
    }
    if (valued.size() == 1) {
      notes.add("this is one instance, so no error allows for the scatter between instances");
    }
    if (2 * valued.stream().mapToDouble(it -> entropy(it).drift()).average().orElse(0)
        > entropy.stderr()) {
      notes.add(Sampled.DRIFTING);
    }
    if (theory.filter(known -> Double.isInfinite(known.entropy())).isPresent()) {
      notes.add("this load is at or above the capacity, where the theory has no solutions");
    }
    return new VolumeEstimate(
        new Volume(used, weighing),
        solvable(instances),
        undecided(instances),
        entropy,
        cold
            ? Measured.UNKNOWN
            : mean(valued, it -> part(it, LOG_Z).over(-weighing.beta() * dimension)),
        cold
            ? Measured.UNKNOWN
            : mean(valued, it -> part(it, ERRORS)).boundedBy(0, Double.POSITIVE_INFINITY),
        twoSets ? mean(valued, it -> part(it, OMEGA)) : Measured.UNKNOWN,
        theory,
        instances.stream().map(it -> part(it, LOG_Z)).toList(),
        isExhaustive() ? instances.stream().map(it -> it.counts().getFirst()).toList() : List.of(),
        cold || !isExhaustive() ? List.of() : meanCounts(instances),
        notes,
        effort);
  }

  private Sampled entropy(Readings instance) {
    Sampled nats =
        part(instance, LOG_Z).plus(isExhaustive() ? dimension : 0, Sampled.exact(Math.log(2)));
    return (weighing.isCold() ? nats : nats.plus(weighing.beta(), part(instance, ERRORS)))
        .over(dimension);
  }

  private static List<Readings> valued(List<Readings> instances) {
    return instances.stream().filter(it -> Double.isFinite(it.values().get(LOG_Z))).toList();
  }

  private static Measured mean(List<Readings> instances, Function<Readings, Sampled> value) {
    return Sampled.mean(instances.stream().map(value).toList());
  }

  private static Sampled part(Readings instance, int first) {
    List<Double> values = instance.values();
    return Sampled.read(values.get(first), values.get(first + 1), values.get(first + 2));
  }
}
