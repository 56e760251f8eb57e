package percap.capacity;

import java.util.List;
import java.util.SequencedMap;
import percap.solver.Activity;
import percap.solver.Demand;

/**
 * An experiment as a {@link Campaign} sees it: numbered instances, each of which gives a bracket,
 * and an estimate of type E that follows from those. Any thread may call it.
 */
public abstract class Study<E> {
  public abstract Sampling sampling();

  /** Everything that fixes the outcomes, and the sampling, under the names of options. */
  public abstract SequencedMap<String, Object> describe();

  /** What one task takes. */
  public abstract Demand demand();

  /**
   * Checks that one task fits.
   *
   * @throws percap.ensemble.BadParameter with the bytes needed and the options that would help
   */
  public abstract void requireFit(long memory);

  /** Does a task, with the help of any idle workers of this thread's pool. */
  public abstract Outcome solve(Task task, Activity activity);

  /** The standard error of the estimate that these brackets give. */
  protected abstract double stderr(Brackets brackets);

  /** The estimate. {@code notes} are the run's own, to which it adds the experiment's. */
  protected abstract E conclude(
      Evidence.Thresholds proved, List<String> notes, Estimate.Effort effort);

  /** Roughly how many tasks there are. */
  public double tasks() {
    return sampling().most();
  }

  /** How many of the tasks these workers would do at once. */
  public final long atOnce(Workforce workforce) {
    return (long) Math.min(workforce.atOnce(demand().bytes()), tasks());
  }

  Round firstRound(Measurement<E> measurement) {
    return new ThresholdRound<>(measurement);
  }
}
