package percap.internal.study;

import java.util.List;
import org.jspecify.annotations.Nullable;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.work.Batch;
import percap.study.Sampling;

/** A task for each of an experiment's instances, whose outcomes are taken in order. */
public abstract class Round implements Batch<Outcome> {
  public final Measurement<?> measurement;

  /** The {@link Task#count count} of its tasks. */
  public final int count;

  private final Sampling sampling;
  private final int size;
  private int taken;

  protected Round(Measurement<?> measurement, int count) {
    this(measurement, count, measurement.study.mostInstances());
  }

  Round(Measurement<?> measurement, int count, int size) {
    this.measurement = measurement;
    this.count = count;
    sampling = measurement.study.sampling();
    this.size = size;
  }

  /** Takes the next outcome, and says whether more are wanted. */
  protected abstract boolean take(Outcome outcome);

  @Override
  public abstract @Nullable Round finish();

  /** The number of tasks that are surely, or very likely, needed. */
  int horizon() {
    return size();
  }

  /** Concludes from the outcomes so far, if this kind of round can. */
  void concludeEarly(boolean pastGaps, String note) {
    measurement.concludeInterim();
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final int accepted() {
    return taken;
  }

  @Override
  public final Outcome compute(int place) {
    return measurement.solve(task(place), bytes());
  }

  @Override
  public final void keep(List<Outcome> outcomes) {
    measurement.store.announce(outcomes);
  }

  @Override
  public final boolean accept(Outcome outcome) {
    measurement.record(outcome);
    boolean more = take(outcome);
    return pass() && more;
  }

  /** Moves on to the next task, if there is one. */
  final boolean pass() {
    return ++taken < size();
  }

  final Task next() {
    return task(taken);
  }

  Task task(int place) {
    return new Task(measurement.point, sampling.instance(place), count);
  }
}
