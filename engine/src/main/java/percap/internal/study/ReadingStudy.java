package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import percap.capacity.Estimate;
import percap.internal.study.Outcome.Readings;

/** A study whose instances each give {@link Readings}. */
public abstract class ReadingStudy<E> extends Study<E> {
  /** The standard error of the estimate that these give; NaN if too few have a value. */
  protected abstract double stderr(List<Readings> instances);

  /** The estimate. {@code notes} are the run's own, to which it adds the experiment's. */
  protected abstract E conclude(
      List<Readings> instances, List<String> notes, Estimate.Effort effort);

  /** A dozen boxed readings and a few dozen counts, in their lists. */
  @Override
  final int outcomeBytes() {
    return 800;
  }

  @Override
  final Tally<E> tally() {
    List<Readings> instances = new ArrayList<>();
    return new Tally<>() {
      @Override
      public void add(Outcome outcome) {
        instances.add((Readings) outcome);
      }

      @Override
      public double stderr() {
        return ReadingStudy.this.stderr(instances);
      }

      @Override
      public boolean isHopeless() {
        return Double.isNaN(stderr());
      }

      @Override
      public E conclude(List<String> notes, Estimate.Effort effort) {
        return ReadingStudy.this.conclude(instances, notes, effort);
      }
    };
  }
}
