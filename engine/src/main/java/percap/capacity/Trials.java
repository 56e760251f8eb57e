package percap.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import percap.internal.statistics.Crossing;
import percap.internal.study.Effort;
import percap.internal.study.Measurement;
import percap.statistics.Measured;

/** What the methods that use the perceptron rule share: their plan, and its measurement. */
record Trials(CapacityStudy plan, Measurement<Estimate> measurement) {
  /** Ends the measurement. {@code crossing} is a count, in units. */
  void conclude(Measured crossing, Evidence evidence, String note) {
    measurement.conclude(estimate(crossing, evidence, note));
  }

  /** Gives what a run that goes no further may report. */
  void offerInterim(Measured crossing, Evidence evidence, String note) {
    measurement.offerInterim(estimate(crossing, evidence, note));
  }

  private Function<Effort, Estimate> estimate(Measured crossing, Evidence evidence, String note) {
    int instances = plan.sampling().most();
    List<String> notes = new ArrayList<>(plan.notes());
    notes.add(note);
    if (instances < Crossing.DISTRIBUTION_FREE) {
      notes.add("an error needs %d or more instances".formatted(Crossing.DISTRIBUTION_FREE));
    }
    return effort -> plan.estimate(crossing, instances, evidence, notes, effort);
  }
}
