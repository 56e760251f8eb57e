package percap.internal.external;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import percap.capacity.Brackets;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.capacity.Evidence;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.ensemble.Streams;
import percap.ensemble.Weights;
import percap.internal.options.Budget;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.packing.PackedRows;
import percap.internal.rank.RankSearch;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.study.BracketList;
import percap.internal.study.BracketStudy;
import percap.internal.study.Effort;
import percap.internal.weights.SearchPlan;
import percap.internal.weights.WeightKind;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.solver.Rank;
import percap.solver.Separability;
import percap.solver.Threshold;
import percap.statistics.Measured;
import percap.study.Sampling;

/** The capacity of instances that were generated elsewhere, each a finite sequence of patterns. */
public final class FileCapacityStudy extends BracketStudy<Estimate> {
  public static final Option<Boolean> BIAS =
      Option.flag("bias", "Learn a bias along with the weights.");

  /** How many instances the files hold. */
  public static final String AVAILABLE = "available";

  public static final String CHECKSUM = "checksum";

  /** Rows in their order, +1 or -1 for each, and any caveats on how they were read. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares it.
  public record Instance(Samples samples, int[] labels, List<String> notes) {}

  /** Names the instances in a result. It has nothing to draw. */
  private record Given(Inputs inputs, boolean learnsBias) implements Ensemble {
    @Override
    public String name() {
      return "files";
    }

    @Override
    public Patterns draw(Streams streams, int dimension, int patterns) {
      throw new BadParameter("ensemble", "is made of given instances, and cannot draw more");
    }
  }

  private final Arguments point;
  private final IntFunction<Instance> instances;
  private final Capacity experiment;
  private final WeightKind kind;
  private final int available;
  private final CostEstimate cost;

  /**
   * Settles the study.
   *
   * @param point its options, with {@code n}, {@link #AVAILABLE}, and for a run folder {@link
   *     #CHECKSUM}
   * @param rows about how many an instance has
   * @param instances gives each by its number
   */
  public FileCapacityStudy(Arguments point, int rows, IntFunction<Instance> instances) {
    this.point = point;
    this.instances = instances;
    available = point.whole(AVAILABLE, 1, Sampling.MOST_INSTANCES);
    Weights weights = Options.WEIGHTS.read(point);
    kind = WeightKind.of(weights);
    Given given =
        new Given(kind.defaultInputs(new Given(Inputs.GAUSSIAN, false)), BIAS.read(point));
    int dimension = Options.N.read(point);
    experiment =
        Capacity.of(given)
            .dimension(dimension)
            .kappa(Options.KAPPA.read(point))
            .weights(weights)
            .sampling(sampling(point));
    int guess = (int) Math.min(rows, Math.ceil(kind.plainLoad() * dimension));
    CostEstimate search =
        kind.cost(new SearchPlan(1, 1, rows, guess), dimension, given.inputs, experiment.kappa());
    kind.requireDimension(dimension, search);
    // Reading holds the rows once more.
    cost =
        new CostEstimate(
            search.bytes() + (long) (2 * PackedRows.mostBytes(rows, dimension)), search.seconds());
  }

  /** One that has no data, and concludes from what a run folder holds. */
  public static FileCapacityStudy stored(Arguments point) {
    point.text(CHECKSUM);
    return new FileCapacityStudy(
        point,
        1,
        _ -> {
          throw new IllegalStateException("a stored study has no data");
        });
  }

  @Override
  public Sampling sampling() {
    return experiment.sampling();
  }

  @Override
  public int mostInstances() {
    return Math.min(available, super.mostInstances());
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    SequencedMap<String, Object> parameters = experiment.describe();
    parameters.keySet().removeAll(List.of(Options.INPUTS.name(), Options.SEED.name()));
    if (experiment.ensemble().learnsBias()) {
      parameters.put(BIAS.name(), true);
    }
    return parameters;
  }

  @Override
  public SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = parameters();
    Options.RANK_TOLERANCE
        .find(point)
        .ifPresent(given -> description.put(Options.RANK_TOLERANCE.name(), given));
    description.put(AVAILABLE, available);
    description.put(CHECKSUM, point.text(CHECKSUM));
    return description;
  }

  @Override
  public CostEstimate cost() {
    return cost;
  }

  @Override
  public boolean isExhaustive() {
    return kind.isExhaustive();
  }

  @Override
  public List<String> notes() {
    return Stream.concat(
            facts().notes().stream(),
            kind.ties(experiment.dimension(), experiment.kappa()).stream())
        .toList();
  }

  @Override
  public void requireFit(long memory) {
    Budget.requireMemory(
        "data", "need, for each instance,", cost.bytes(), memory, () -> "smaller files");
  }

  @Override
  protected Outcome solve(Task task, SearchMonitor monitor) {
    long start = System.nanoTime();
    Instance instance = instances.apply(task.instance());
    boolean bias = experiment.ensemble().learnsBias();
    Threshold found =
        Separability.threshold(
            Problem.of(instance.samples.labelled(instance.labels))
                .withKappa(experiment.kappa())
                .withBias(bias)
                .withDomain(kind.domain()));
    Outcome outcome = outcome(task, found, start);
    facts().addNotes(task.instance(), instance.notes);
    // An exhaustive search is in whole numbers, so it leaves out no direction.
    if (!isExhaustive()) {
      Rank.ifCheap(instance.samples, bias, RankSearch.UNNOTICED.dividedBy(available))
          .ifPresent(facts()::addRank);
    }
    return outcome;
  }

  @Override
  protected double stderr(Measured crossing) {
    return crossing.over(experiment.dimension()).stderr();
  }

  @Override
  protected Estimate conclude(BracketList found, List<String> notes, Effort effort) {
    List<String> all = new ArrayList<>(notes);
    facts().rank().map(Rank::notes).ifPresent(all::addAll);
    all.addAll(
        found.caveats(
            0, () -> "at the last row, which leaves an open bracket; generate more rows"));
    Brackets brackets = new Brackets(found.lows(), found.highs());
    return new Estimate(
        experiment,
        brackets.crossing().over(experiment.dimension()),
        Optional.empty(),
        brackets.size(),
        new Evidence.Thresholds(brackets, found.undecided(), found.censored()),
        all,
        effort.as(Estimate.Effort::new));
  }

  /** By default, all of the instances. */
  private Sampling sampling(Arguments given) {
    if (Options.INSTANCES.find(given).orElse(0) > available) {
      throw new BadParameter(
          "instances",
          "is "
              + given.text("instances")
              + ", but the files hold only "
              + available
              + " with N = "
              + given.text("n"));
    }
    boolean chosen = Options.INSTANCES.isIn(given) || Options.PRECISION.isIn(given);
    return Sampling.read(chosen ? given : given.with("instances", Integer.toString(available)));
  }
}
