package percap.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Realisation;
import percap.kernel.Kernels;
import percap.proof.Problem;
import percap.run.Memory;
import percap.statistics.Measured;
import percap.statistics.Percentiles;
import percap.theory.Prediction;

/** What every method needs while an experiment runs: its instances, its costs and its result. */
final class Measurement {
  /** Tiny N needs room for the thresholds' scatter, which is large beside N there. */
  private static final int LEAST_LIMIT_DIMENSION = 32;

  private static final double PLAIN_LOAD = 2;

  /** The experiment with the parameters that are really used. */
  final Capacity experiment;

  private final Realisation realisation;
  private final Optional<Prediction> theory;
  private final List<String> notes;
  private final AtomicLong solved = new AtomicLong();
  private @Nullable Costs costs;
  private volatile OptionalInt planned = OptionalInt.empty();
  private volatile @Nullable Estimate estimate;

  /** When one instance was solved, by {@link System#nanoTime}, and with how many iterations. */
  record Cost(long start, long end, long iterations) {}

  private static final class Costs {
    final Histogram nanos = Percentiles.histogram();
    final Histogram iterations = Percentiles.histogram();
    final long start;

    Costs(long start) {
      this.start = start;
    }
  }

  Measurement(Capacity asked) {
    realisation = asked.ensemble().at(asked.dimension());
    Ensemble used = realisation.ensemble();
    experiment =
        new Capacity(
            used, asked.dimension(), asked.kappa(), asked.seed(), asked.sampling(), asked.method());
    theory = used.capacity(asked.kappa());
    notes = new ArrayList<>(realisation.notes());
  }

  /** The problem of storing the first {@code count} units of an instance. */
  Problem problem(int instance, int count) {
    Problem problem =
        Problem.of(realisation.draw(experiment.seed(), instance, count))
            .withKappa(experiment.kappa());
    return experiment.ensemble().learnsBias() ? problem.withBias() : problem;
  }

  /** Where a search starts, and what memory is planned for. No result depends on it. */
  double expectedLoad() {
    return theory.map(Prediction::value).orElse(PLAIN_LOAD);
  }

  /** The count, in units, that is nearest to a load. */
  int count(double load) {
    return Math.clamp(Math.round(load * experiment.dimension()), 1, realisation.mostUnits());
  }

  /** The count at which to give up, unless the user names another. */
  int defaultLimit() {
    double stretch = Math.max(1, (double) LEAST_LIMIT_DIMENSION / experiment.dimension());
    return count(stretch * experiment.ensemble().loadLimit());
  }

  /** Returns the bytes that an instance needs, if they are there. */
  long require(long bytes) {
    if (bytes > Memory.budget()) {
      throw new BadParameter(
          "n",
          "is %d, where one instance needs about %s, but %s are available; use a smaller N"
              .formatted(experiment.dimension(), Memory.show(bytes), Memory.show(Memory.budget())));
    }
    return bytes;
  }

  void plan(int instances) {
    planned = OptionalInt.of(instances);
  }

  void note(String note) {
    notes.add(note);
  }

  void record(Cost cost) {
    if (costs == null) {
      costs = new Costs(cost.start());
    }
    costs.nanos.recordValue(cost.end() - cost.start());
    costs.iterations.recordValue(cost.iterations());
    solved.incrementAndGet();
  }

  /** Ends the measurement. {@code crossing} is a count, in units. */
  void conclude(Measured crossing, int instances, Evidence evidence) {
    Costs spent = costs == null ? new Costs(System.nanoTime()) : costs;
    costs = null;
    estimate =
        new Estimate(
            experiment,
            crossing.over(experiment.dimension()),
            theory,
            instances,
            evidence,
            notes,
            new Estimate.Effort(
                Kernels.BACKEND.name(),
                (System.nanoTime() - spent.start) / 1e9,
                Percentiles.of(spent.nanos, 1e9),
                Percentiles.of(spent.iterations, 1)));
  }

  long solved() {
    return solved.get();
  }

  OptionalInt planned() {
    return planned;
  }

  @Nullable Estimate estimate() {
    return estimate;
  }
}
