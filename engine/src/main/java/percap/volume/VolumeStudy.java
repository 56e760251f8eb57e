package percap.volume;

import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import percap.capacity.Estimate;
import percap.capacity.VolumeForecast;
import percap.ensemble.Unit;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.internal.study.Effort;
import percap.internal.weights.WeightKind;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.statistics.Measured;

/** The instances of a {@link Volume}. */
final class VolumeStudy extends PopulationStudy<VolumeEstimate> {
  private static final SampledReading LOG_Z = SampledReading.named("log_z");
  private static final SampledReading ERRORS = SampledReading.named("errors");
  private static final SampledReading OMEGA = SampledReading.named("omega");

  /** The binary weight vectors with 0, 1, ... errors. */
  private static final Reading COUNTS = Reading.exact("counts", Reading.Type.COUNTS);

  /**
   * Sampled volumes have no counts, and store this revision of the sampler in their place. Readings
   * with none are of the {@link FirstSampler}.
   */
  private static final List<Long> SAMPLER = List.of(2L);

  private final Volume asked;
  private final Weighing weighing;
  private final WeightKind kind;
  private final int dimension;
  private final boolean twoSets;

  VolumeStudy(Volume asked) {
    super(asked.population());
    this.asked = asked;
    weighing = asked.weighing();
    dimension = used.dimension();
    twoSets = used.ensemble().unit() == Unit.PAIRS;
    kind = WeightKind.of(weighing.weights());
    kind.requireDimension(dimension, cost());
  }

  @Override
  public SequencedMap<String, Object> describe() {
    return asked.describe();
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    return new Volume(used, weighing).describe();
  }

  @Override
  public List<Reading> readings() {
    return Stream.of(List.of(SOLVABLE), LOG_Z.all(), ERRORS.all(), OMEGA.all(), List.of(COUNTS))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<String> notes() {
    return Stream.concat(super.notes().stream(), kind.ties(dimension, weighing.kappa()).stream())
        .toList();
  }

  @Override
  public boolean isExhaustive() {
    return Weighing.isCounted(weighing.weights());
  }

  /** Another sampler, or the same on other kernels, gives other values within their errors. */
  @Override
  public boolean agree(Outcome one, Outcome other) {
    Readings first = one.readings();
    Readings second = other.readings();
    boolean sameSampler = isExhaustive() || first.agree(second, COUNTS);
    return (sameSampler ? super.agree(one, other) : first.agree(second, SOLVABLE))
        && LOG_Z.isCompatible(first, second);
  }

  @Override
  public CostEstimate cost() {
    CostEstimate whole = weighing.cost(used.count() * used.ensemble().unit().patterns(), dimension);
    double sets = twoSets ? 2 * weighing.cost(used.count(), dimension).seconds() : 0;
    return new CostEstimate(whole.bytes(), whole.seconds() + sets);
  }

  @Override
  protected Outcome solve(Task task, SearchMonitor monitor) {
    long start = System.nanoTime();
    Patterns patterns = draw(task);
    LogVolume whole = weighing.logVolume(patterns, streams(task, "volume"), monitor);
    Sampled omega = Sampled.exact(Double.NaN);
    long steps = whole.steps();
    if (twoSets && whole.logZ().isKnown()) {
      Comparison sets =
          new Comparison(
              set(patterns, 0), set(patterns, 1), weighing, purpose -> streams(task, purpose));
      SynapticDistance distance = sets.given(whole, monitor);
      omega = distance.omega();
      steps += distance.first().steps() + distance.second().steps();
    }
    Readings readings =
        Readings.NONE
            .with(SOLVABLE, whole.solvable().map(yes -> yes ? 1.0 : 0).orElse(Double.NaN))
            .with(COUNTS, isExhaustive() ? whole.counts() : SAMPLER);
    readings = OMEGA.add(ERRORS.add(LOG_Z.add(readings, whole.logZ()), whole.errors()), omega);
    return new Outcome(task, readings, Outcome.Cost.since(start, steps));
  }

  @Override
  public boolean isStale(Outcome stored) {
    return !isExhaustive()
        && stored.readings().counts(COUNTS).isEmpty()
        && FirstSampler.isBiased(draw(stored.task()), used.count(), weighing);
  }

  @Override
  protected double stderr(List<Readings> instances) {
    List<Readings> valued = valued(instances);
    return valued.size() < 2 ? Double.NaN : mean(valued, this::entropy).stderr();
  }

  @Override
  protected VolumeEstimate conclude(List<Readings> instances, List<String> ofRun, Effort effort) {
    List<Readings> valued = valued(instances);
    boolean cold = weighing.isCold();
    Optional<VolumeForecast> theory =
        cold
            ? VolumeForecast.of(used.ensemble(), weighing.weights(), used.load(), weighing.kappa())
            : Optional.empty();
    // No density on the sphere has more entropy than the uniform one.
    Measured entropy = mean(valued, this::entropy).boundedBy(Double.NEGATIVE_INFINITY, 0);
    List<String> notes = notes(ofRun, valued.size(), instances);
    if (valued.stream().anyMatch(it -> entropy(it).isBounded() || OMEGA.of(it).isBounded())) {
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
            : mean(valued, it -> LOG_Z.of(it).over(-weighing.beta() * dimension)),
        cold
            ? Measured.UNKNOWN
            : mean(valued, it -> ERRORS.of(it)).boundedBy(0, Double.POSITIVE_INFINITY),
        twoSets ? mean(valued, it -> OMEGA.of(it)) : Measured.UNKNOWN,
        theory,
        instances.stream().map(it -> LOG_Z.of(it)).toList(),
        isExhaustive()
            ? instances.stream().map(it -> it.counts(COUNTS).getFirst()).toList()
            : List.of(),
        cold || !isExhaustive() ? List.of() : meanCounts(instances, COUNTS),
        notes,
        effort.as(Estimate.Effort::new));
  }

  private Sampled entropy(Readings instance) {
    Sampled nats =
        LOG_Z.of(instance).plus(isExhaustive() ? dimension : 0, Sampled.exact(Math.log(2)));
    return (weighing.isCold() ? nats : nats.plus(weighing.beta(), ERRORS.of(instance)))
        .over(dimension);
  }

  private static List<Readings> valued(List<Readings> instances) {
    return instances.stream().filter(it -> Double.isFinite(it.number(LOG_Z.value()))).toList();
  }

  private static Measured mean(List<Readings> instances, Function<Readings, Sampled> value) {
    return Sampled.mean(instances.stream().map(value).toList());
  }
}
