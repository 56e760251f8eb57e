package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.Supplier;
import percap.internal.options.Budget;
import percap.internal.options.Options;
import percap.internal.records.Facts;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.study.Measurable;
import percap.study.Plan;
import percap.study.Sampling;

/**
 * An experiment as a {@link Campaign} sees it: numbered instances, each of which gives an outcome,
 * and an estimate of type E that follows from those. Any thread may call it.
 */
public abstract class Study<E> implements Plan<E> {
  private final Facts facts = new Facts();

  /** The study behind one of the library's experiments. */
  public static <E> Study<E> of(Measurable<E> experiment) {
    return (Study<E>) experiment.plan();
  }

  public abstract Sampling sampling();

  /**
   * Everything that fixes the outcomes, and the sampling, under the names of options. A run folder
   * stores this, and Spark sends it to the executors.
   */
  public abstract SequencedMap<String, Object> describe();

  /** The parameters as a result shows them, after any rounding. */
  public SequencedMap<String, Object> parameters() {
    return describe();
  }

  /** What it records of each instance, in the order of a run folder's columns. */
  public abstract List<Reading> readings();

  /** What one task takes. */
  public abstract CostEstimate cost();

  /** Does a task, with the help of any idle workers of this thread's pool. */
  protected abstract Outcome solve(Task task, SearchMonitor monitor);

  /** Does a task, with every search in it reporting to the monitor. */
  public final Outcome perform(Task task, SearchMonitor monitor) {
    return monitor.call(() -> solve(task, monitor));
  }

  @Override
  public List<String> notes() {
    return List.of();
  }

  public final Facts facts() {
    return facts;
  }

  /** Throws a {@link BadParameter} unless one task fits in this much memory. */
  public void requireFit(long memory) {
    requireFit(cost().bytes(), memory, () -> "a smaller `n`");
  }

  /** The same for a task of so many bytes, in a study with the parameter {@code n}. */
  protected final long requireFit(long bytes, long memory, Supplier<String> remedy) {
    if (bytes <= memory) {
      return bytes;
    }
    String need = "is " + parameters().get(Options.N.name()) + ", where one instance needs";
    return Budget.requireMemory(Options.N.name(), need, bytes, memory, remedy);
  }

  /** Throws an {@link IllegalArgumentException} that says why stored readings cannot be its own. */
  public void check(Readings stored) {}

  /** Whether an earlier release stored this outcome by a method that could get it wrong. */
  public boolean isStale(Outcome stored) {
    return false;
  }

  /** Whether an estimate may take either as the outcome of one task. */
  public boolean agree(Outcome one, Outcome other) {
    return agree(one, other, readings());
  }

  /** Whether they agree in these readings. */
  protected static boolean agree(Outcome one, Outcome other, List<Reading> readings) {
    boolean sameKernels = one.cost().backend().equals(other.cost().backend());
    return readings.stream()
        .filter(reading -> reading.portable() || sameKernels)
        .allMatch(reading -> one.readings().agree(other.readings(), reading));
  }

  /**
   * Whether one outcome of a task proves all that another does, and more, and should stand for it.
   */
  public boolean improves(Outcome later, Outcome earlier) {
    return false;
  }

  /** Whether a task only narrows down what an earlier one found of its instance. */
  public final boolean isRefinement(Task task) {
    return task.count() > 0 && readings().contains(Task.PASS);
  }

  /** Whether a task's time grows exponentially with N. */
  public boolean isExhaustive() {
    return false;
  }

  /** The most instances that it may take. It is less than the sampling's if the data run out. */
  public int mostInstances() {
    return sampling().most();
  }

  /** Roughly how many tasks there are; the least, if that depends on their outcomes. */
  public double tasks() {
    return sampling() instanceof Sampling.Precision
        ? Math.min(StoppingRule.FIRST_LOOK, mostInstances())
        : mostInstances();
  }

  /** How many of the tasks this executor would do at once. */
  public final long atOnce(TaskExecutor executor) {
    return (long) Math.min(executor.atOnce(instanceBytes()), tasks());
  }

  @Override
  public final long instanceBytes() {
    return cost().bytes();
  }

  @Override
  public final double coreSeconds() {
    return tasks() * cost().seconds();
  }

  @Override
  public final E run(ForkJoinPool pool) {
    return run(pool, _ -> {});
  }

  /** The same, with progress reported on this thread. */
  public final E run(ForkJoinPool pool, Consumer<Status> progress) {
    List<E> estimates = new ArrayList<>();
    Campaign.run(List.of(this), pool, estimates::add, progress);
    return estimates.getFirst();
  }

  /** By default there is one round, with a task for each instance. */
  protected Round firstRound(Measurement<E> measurement) {
    return new InstanceRound<>(measurement);
  }

  abstract Tally<E> tally();

  /** The memory that an instance's outcome takes while the estimate is made. */
  abstract int outcomeBytes();
}
