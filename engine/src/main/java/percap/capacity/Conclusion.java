package percap.capacity;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import percap.statistics.Measured;
import percap.theory.Prediction;

/** Turns what was found of an experiment into its estimate, with the caveats. */
record Conclusion(Capacity experiment, Optional<Prediction> theory, List<String> notes) {
  Conclusion with(List<String> more) {
    List<String> all = new ArrayList<>(notes);
    all.addAll(more);
    return new Conclusion(experiment, theory, all);
  }

  /** {@code crossing} is a count, in units. */
  Estimate of(Measured crossing, int instances, Evidence evidence, Estimate.Effort effort) {
    return new Estimate(
        experiment,
        crossing.over(experiment.dimension()),
        theory,
        instances,
        evidence,
        notes,
        effort);
  }

  /** {@code limit} says where a censored instance is still separable, and what would help. */
  Estimate of(Evidence.Thresholds proved, double resolution, String limit, Estimate.Effort effort) {
    Brackets brackets = proved.brackets();
    List<String> caveats = new ArrayList<>();
    if (brackets.exact() + proved.undecided() + proved.censored() < brackets.size()) {
      caveats.add(
          "thresholds are bracketed to within %s in alpha, which the interval and the error include; --resolution 0 makes them exact"
              .formatted(show(resolution)));
    }
    if (proved.undecided() > 0) {
      caveats.add(
          instancesAre(proved.undecided())
              + " too close to degenerate for the solver; what is undecided enters the estimate as a wide bracket"
              + (resolution > 0 ? "; a wider --resolution, or 0, may decide it" : ""));
    }
    if (proved.censored() > 0) {
      caveats.add(instancesAre(proved.censored()) + " still separable " + limit);
    }
    return with(caveats).of(brackets.crossing(), brackets.size(), proved, effort);
  }

  private static String instancesAre(int count) {
    return count == 1 ? "1 instance is" : count + " instances are";
  }
}
