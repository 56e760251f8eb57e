package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.ForkJoinPool;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.study.Sampling;

/**
 * An experiment as a {@link Campaign} sees it: numbered instances, each of which gives an outcome,
 * and an estimate of type E that follows from those. Any thread may call it.
 */
public abstract class Study<E> {
  public abstract Sampling sampling();

  /** Everything that fixes the outcomes, and the sampling, under the names of options. */
  public abstract SequencedMap<String, Object> describe();

  /** What one task takes. */
  public abstract CostEstimate demand();

  /**
   * Checks that one task fits.
   *
   * @throws percap.ensemble.BadParameter with the bytes needed and the options that would help
   */
  public abstract void requireFit(long memory);

  /** Does a task, with the help of any idle workers of this thread's pool. */
  public abstract Outcome solve(Task task, SearchMonitor activity);

  /** Whether an earlier release stored this outcome by a method that could get it wrong. */
  public boolean isStale(Outcome stored) {
    return false;
  }

  abstract Tally<E> tally();

  /** The memory that an instance's outcome takes while the estimate is made. */
  abstract int outcomeBytes();

  /** Whether a task's time grows exponentially with N. */
  public boolean isExhaustive() {
    return false;
  }

  /** Roughly how many tasks there are; the least, if that depends on their outcomes. */
  public double tasks() {
    return sampling() instanceof Sampling.Precision
        ? Sampling.Precision.FIRST_LOOK
        : sampling().most();
  }

  /** How many of the tasks these workers would do at once. */
  public final long atOnce(TaskExecutor workforce) {
    return (long) Math.min(workforce.atOnce(demand().bytes()), tasks());
  }

  /** Runs it to the end. Interrupting this thread ends it with a {@code CancellationException}. */
  public final E run(ForkJoinPool pool) {
    TaskExecutor workforce = new TaskExecutor.Local(pool);
    List<E> estimates = new ArrayList<>();
    new Campaign<>(List.of(this), workforce.memory())
        .run(workforce, _ -> {}, estimates::add, _ -> {});
    return estimates.getFirst();
  }

  public Round firstRound(Measurement<E> measurement) {
    return new InstanceRound<>(measurement);
  }
}
