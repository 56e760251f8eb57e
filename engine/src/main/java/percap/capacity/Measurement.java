package percap.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import percap.capacity.Sampling.Precision;
import percap.solver.Activity;
import percap.statistics.Measured;
import percap.statistics.Percentiles;

/** What every method needs while an experiment runs: its outcomes, its costs and its result. */
final class Measurement {
  /** A task with less memory than this is over too soon to be worth watching. */
  private static final long WATCHED_BYTES = 1 << 25;

  final int point;
  final Plan plan;

  /** The experiment with the parameters that are really used. */
  final Capacity experiment;

  /** The most that one task may take. */
  final long memory;

  final Ledger ledger;

  private final BooleanSupplier cancelled;
  private final List<String> notes;
  private final AtomicLong solved = new AtomicLong();
  private final NavigableMap<Integer, Activity> running = new ConcurrentSkipListMap<>();
  private @Nullable Costs costs;
  private volatile boolean started;
  private volatile long start;
  private volatile @Nullable Estimate estimate;

  private static final class Costs {
    final Histogram nanos = Percentiles.histogram();
    final Histogram iterations = Percentiles.histogram();
    final SortedSet<String> backends = new TreeSet<>();
    long stored;
  }

  Measurement(int point, Plan plan, long memory, Ledger ledger, BooleanSupplier cancelled) {
    this.point = point;
    this.plan = plan;
    this.memory = memory;
    this.ledger = ledger;
    this.cancelled = cancelled;
    experiment = plan.experiment();
    notes = new ArrayList<>(plan.notes());
  }

  Round firstRound() {
    return switch (experiment.method()) {
      case Method.Certified _ -> new ThresholdRound(this);
      case Method.Perceptron method -> new FailureScan(this, method).start();
      case Method.LearningTime _ -> new LearningTimeFit(this).start();
    };
  }

  /** Starts the clock, unless it runs. */
  void begin() {
    if (!started) {
      start = System.nanoTime();
      started = true;
    }
  }

  /** Does a task on this thread, unless its outcome is known. */
  Outcome solve(Task task, long bytes) {
    Outcome outcome = ledger.find(task);
    if (outcome != null) {
      return outcome;
    }
    begin();
    Activity activity = new Activity(cancelled);
    if (bytes >= WATCHED_BYTES) {
      running.put(task.instance(), activity);
    }
    outcome = plan.solve(task, activity);
    running.remove(task.instance());
    return outcome;
  }

  void note(String note) {
    notes.add(note);
  }

  void record(Outcome outcome) {
    if (costs == null) {
      costs = new Costs();
    }
    Outcome.Cost cost = outcome.cost();
    costs.nanos.recordValue(Math.round(1e9 * cost.seconds()));
    costs.iterations.recordValue(cost.iterations());
    costs.backends.add(cost.backend());
    costs.stored += cost.stored() ? 1 : 0;
    solved.incrementAndGet();
    // A scan can come back to a count, but a threshold is wanted once.
    if (outcome instanceof Outcome.Bracket) {
      ledger.forget(outcome.task());
    }
  }

  /** Ends the measurement. {@code crossing} is a count, in units. */
  void conclude(Measured crossing, int instances, Evidence evidence) {
    Costs spent = costs == null ? new Costs() : costs;
    costs = null;
    estimate =
        new Estimate(
            experiment,
            crossing.over(experiment.dimension()),
            plan.theory,
            instances,
            evidence,
            notes,
            new Estimate.Effort(
                String.join("+", spent.backends),
                started ? (System.nanoTime() - start) / 1e9 : 0,
                Percentiles.of(spent.nanos, 1e9),
                Percentiles.of(spent.iterations, 1),
                spent.stored));
  }

  Progress progress(int experiments) {
    boolean known =
        experiment.method() instanceof Method.Certified
            && !(experiment.sampling() instanceof Precision);
    Map.Entry<Integer, Activity> oldest = running.firstEntry();
    return new Progress(
        point,
        experiments,
        solved.get(),
        known ? OptionalInt.of(experiment.sampling().most()) : OptionalInt.empty(),
        oldest == null ? "" : "instance " + oldest.getKey() + ": " + oldest.getValue());
  }

  @Nullable Estimate estimate() {
    return estimate;
  }
}
