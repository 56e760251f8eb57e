package percap.capacity;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Streams;
import percap.internal.packing.PackedRows;
import percap.internal.rank.RankSearch;
import percap.internal.search.ThresholdCost;
import percap.internal.study.BracketStudy;
import percap.internal.study.Outcome;
import percap.internal.study.Task;
import percap.internal.work.CostEstimate;
import percap.internal.work.Memory;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.solver.Rank;
import percap.solver.Separability;
import percap.study.Sampling;

/** The capacity of instances that were generated elsewhere, each a finite sequence of patterns. */
public final class FileCapacityStudy extends BracketStudy<Estimate> {
  private final IntFunction<Instance> instances;
  private final Capacity experiment;
  private final CostEstimate demand;
  private final Supplier<List<String>> caveats;

  /** The lowest rank so far. */
  private Optional<Rank> rank = Optional.empty();

  /** Rows in their order, and +1 or -1 for each. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares it.
  public record Instance(Samples samples, int[] labels) {}

  /** Names the instances in a result. It has nothing to draw. */
  record Given() implements Ensemble {
    @Override
    public String name() {
      return "files";
    }

    @Override
    public Patterns draw(Streams streams, int dimension, int patterns) {
      throw new BadParameter("ensemble", "is made of given instances, and cannot draw more");
    }
  }

  /**
   * {@code instances} gives each by its number. All are about as large as the first, which is asked
   * for here too. The {@code caveats} are asked for once all instances have been read.
   */
  public FileCapacityStudy(
      int count, IntFunction<Instance> instances, double kappa, Supplier<List<String>> caveats) {
    this.caveats = caveats;
    Samples first = instances.apply(0).samples;
    int dimension = first.dimension();
    this.instances = instances;
    experiment = Capacity.of(new Given()).dimension(dimension).kappa(kappa).instances(count);
    CostEstimate search =
        ThresholdCost.of(Math.min(first.count(), 2 * dimension), 1, 1, dimension, false, kappa);
    // Reading holds the rows once more.
    long rows = (long) (2 * PackedRows.mostBytes(first.count(), dimension));
    demand = new CostEstimate(search.bytes() + rows, search.seconds());
  }

  public Capacity experiment() {
    return experiment;
  }

  @Override
  public Sampling sampling() {
    return experiment.sampling();
  }

  @Override
  public SequencedMap<String, Object> describe() {
    return experiment.describe();
  }

  @Override
  public CostEstimate demand() {
    return demand;
  }

  @Override
  public void requireFit(long memory) {
    if (demand.bytes() > memory) {
      throw new BadParameter(
          "data",
          "need about %s for each file, but %s are available; use smaller files, or more memory"
              .formatted(Memory.show(demand.bytes()), Memory.show(memory)));
    }
  }

  @Override
  public Outcome solve(Task task, SearchMonitor activity) {
    long start = System.nanoTime();
    Instance instance = instances.apply(task.instance());
    Problem problem =
        Problem.of(instance.samples.labelled(instance.labels)).withKappa(experiment.kappa());
    Outcome found =
        Outcome.Bracket.of(task, activity.call(() -> Separability.threshold(problem)), start);
    activity
        .call(() ->
            Rank.ifCheap(
                instance.samples, false, RankSearch.UNNOTICED.dividedBy(sampling().most())))
        .ifPresent(this::noteRank);
    return found;
  }

  /** The lowest rank of the instances, among those that were cheap to find or were needed. */
  public synchronized Optional<Rank> rank() {
    return rank;
  }

  private synchronized void noteRank(Rank found) {
    rank =
        Stream.concat(rank.stream(), Stream.of(found))
            .min(
                Comparator.comparingInt(Rank::value)
                    .thenComparing(it -> !it.leavesOut())
                    .thenComparingInt(it -> -it.faint())
                    .thenComparing(Rank::rounding));
  }

  @Override
  protected double stderr(Brackets brackets) {
    return brackets.crossing().over(experiment.dimension()).stderr();
  }

  @Override
  protected Estimate conclude(
      Evidence.Thresholds proved, List<String> notes, Estimate.Effort effort) {
    return new Conclusion(experiment, Optional.empty(), caveats.get())
        .with(
            Stream.concat(notes.stream(), rank().map(Rank::notes).orElse(List.of()).stream())
                .toList())
        .of(proved, 0, "at the last row, which leaves an open bracket; generate more rows", effort);
  }
}
