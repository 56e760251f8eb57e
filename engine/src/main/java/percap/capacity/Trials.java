package percap.capacity;

import java.util.List;
import percap.internal.statistics.Crossing;
import percap.internal.study.Measurement;
import percap.statistics.Measured;

/** What the methods that use the perceptron rule share: their plan, and its measurement. */
record Trials(CapacityStudy plan, Measurement<Estimate> measurement) {
  /** Ends the measurement. {@code crossing} is a count, in units. */
  void conclude(Measured crossing, Evidence evidence, String note) {
    List<String> notes =
        plan.sampling().most() < Crossing.DISTRIBUTION_FREE
            ? List.of(
                note, "an error needs %d or more instances".formatted(Crossing.DISTRIBUTION_FREE))
            : List.of(note);
    Conclusion conclusion = plan.conclusion().with(notes);
    measurement.conclude(
        effort -> conclusion.of(crossing, plan.sampling().most(), evidence, effort));
  }
}
