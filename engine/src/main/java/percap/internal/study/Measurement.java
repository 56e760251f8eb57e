package percap.internal.study;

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
import java.util.function.Function;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;
import percap.internal.options.Budget;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.statistics.Histograms;
import percap.internal.work.SearchMonitor;
import percap.study.Sampling;
import percap.study.Sampling.Precision;

/** What every method needs while an experiment runs: its outcomes, its costs and its result. */
public final class Measurement<E> {
  /** A task with less memory than this is over too soon to be worth watching. */
  private static final long WATCHED_BYTES = 1 << 25;

  final int point;
  final Study<E> study;

  /** The most that one task may take. */
  public final long memory;

  final OutcomeStore store;

  private final BooleanSupplier cancelled;
  private final AtomicLong solved = new AtomicLong();
  private final NavigableMap<Integer, SearchMonitor> running = new ConcurrentSkipListMap<>();
  private @Nullable Costs costs;
  private volatile boolean started;
  private volatile long start;
  private volatile @Nullable Result<E> result;
  private volatile @Nullable BadParameter refusal;

  private volatile @Nullable Function<Effort, E> interim;

  private static final class Costs {
    final Histogram nanos = Histograms.empty();
    final Histogram iterations = Histograms.empty();
    final SortedSet<String> backends = new TreeSet<>();
    long stored;
  }

  Measurement(
      int point, Study<E> study, long memory, OutcomeStore store, BooleanSupplier cancelled) {
    this.point = point;
    this.study = study;
    this.memory = memory;
    this.store = store;
    this.cancelled = cancelled;
  }

  /**
   * Null if the number of instances is fixed.
   *
   * @throws BadParameter if the outcomes of so many cannot be held
   */
  @Nullable StoppingRule stoppingRule() {
    int most = (int) Math.min(Sampling.MOST_INSTANCES, memory / study.outcomeBytes());
    if (study.sampling() instanceof Precision wanted) {
      return new StoppingRule(wanted, most);
    }
    int count = study.mostInstances();
    Budget.requireMemory(
        "instances",
        "is too many: the outcomes of " + count + " need",
        (long) count * study.outcomeBytes(),
        memory,
        () -> "at most " + most);
    return null;
  }

  /** The study's notes and the run's. It also keeps the reason why a precision is out of reach. */
  List<String> notes(List<String> interruption, double stderr, @Nullable StoppingRule rule) {
    List<String> notes = new ArrayList<>(study.notes());
    notes.addAll(interruption);
    if (study.sampling() instanceof Precision(double wanted) && !(stderr <= wanted)) {
      notes.add("the precision " + BadParameter.show(wanted) + " was not reached");
    }
    if (study.sampling() instanceof Sampling.Shard shard && shard.shards() > 1) {
      notes.add("this is shard " + shard + " alone; merge the shards' folders for the whole");
    }
    refusal = rule == null ? null : rule.refusal().orElse(null);
    return notes;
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
    Outcome outcome = store.find(task);
    if (outcome != null) {
      return outcome;
    }
    begin();
    SearchMonitor monitor = new SearchMonitor(cancelled);
    if (bytes >= WATCHED_BYTES) {
      running.put(task.instance(), monitor);
    }
    outcome = study.perform(task, monitor);
    running.remove(task.instance());
    return outcome;
  }

  void record(Outcome outcome) {
    if (costs == null) {
      costs = new Costs();
    }
    Outcome.Cost cost = outcome.cost();
    costs.nanos.recordValue(Math.round(1e9 * cost.seconds()));
    costs.iterations.recordValue(cost.iterations());
    costs.backends.add(cost.backend());
    costs.stored += cost.stored() && !study.isRefinement(outcome.task()) ? 1 : 0;
    if (!study.isRefinement(outcome.task())) {
      solved.incrementAndGet();
    }
    // A scan can come back to a count, but any other outcome is wanted once.
    if (outcome.task().count() == 0) {
      store.forget(outcome.task());
    }
  }

  void requireAnswer() {
    BadParameter reason = refusal;
    if (reason != null) {
      throw reason;
    }
  }

  /** Gives a wider estimate that holds already, in case the rounds that follow are not run. */
  public void offerInterim(Function<Effort, E> conclusion) {
    interim = conclusion;
  }

  boolean hasInterim() {
    return interim != null;
  }

  /** Ends the measurement with its interim estimate, if it has one. */
  void concludeInterim() {
    Function<Effort, E> conclusion = interim;
    if (conclusion != null) {
      conclude(conclusion);
    }
  }

  /** Ends the measurement. */
  public void conclude(Function<Effort, E> conclusion) {
    Costs spent = costs == null ? new Costs() : costs;
    costs = null;
    Effort effort =
        new Effort(
            String.join("+", spent.backends),
            started ? (System.nanoTime() - start) / 1e9 : 0,
            Histograms.percentiles(spent.nanos, 1e9),
            Histograms.percentiles(spent.iterations, 1),
            spent.stored);
    result = new Result<>(study, conclusion.apply(effort), effort);
  }

  /** {@code oneRound} says that the experiment goes through its instances once. */
  Status progress(int experiments, boolean oneRound) {
    boolean known = oneRound && !(study.sampling() instanceof Precision);
    Map.Entry<Integer, SearchMonitor> oldest = running.firstEntry();
    return new Status(
        point,
        experiments,
        solved.get(),
        known ? OptionalInt.of(study.mostInstances()) : OptionalInt.empty(),
        oldest == null ? "" : "instance " + oldest.getKey() + ": " + oldest.getValue());
  }

  @Nullable Result<E> result() {
    return result;
  }
}
