package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.statistics.Mean;
import percap.statistics.Measured;

/** A study whose estimate is made from all the readings of its instances. */
public abstract class ReadingStudy<E> extends Study<E> {
  /** The standard error of the estimate that these give; NaN if too few have a value. */
  protected abstract double stderr(List<Readings> instances);

  /** The estimate. {@code notes} are those known beforehand and the run's own. */
  protected abstract E conclude(List<Readings> instances, List<String> notes, Effort effort);

  /** A reading's mean over the instances where it is finite. */
  protected static Measured mean(List<Readings> instances, Reading reading) {
    return Mean.of(
        instances.stream().mapToDouble(it -> it.number(reading)).filter(Double::isFinite));
  }

  /** A dozen boxed readings and a few dozen counts, in their arrays. */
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
        instances.add(outcome.readings());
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
      public E conclude(List<String> notes, Effort effort) {
        return ReadingStudy.this.conclude(instances, notes, effort);
      }
    };
  }
}
