package percap.capacity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import percap.internal.statistics.Crossing;
import percap.internal.weights.WeightKind;
import percap.theory.SeparationLaw;

/** An estimate's whole curve against the count, beside the exact law where there is one. */
final class Curves {
  private Curves() {}

  static List<CurvePoint> of(Estimate estimate) {
    return switch (estimate.evidence()) {
      case Evidence.Thresholds proved -> separable(estimate.experiment(), proved.brackets());
      case Evidence.Scan scan -> {
        Optional<SeparationLaw> law = law(estimate.experiment());
        int group = estimate.unit().patterns();
        yield scan.learned().entrySet().stream()
            .map(load ->
                CurvePoint.share(
                    load.getKey(),
                    load.getValue(),
                    load.getValue(),
                    estimate.instances(),
                    law.map(known -> known.probability(group * load.getKey())).orElse(Double.NaN)))
            .toList();
      }
      case Evidence.LearningTimes times -> times.points();
    };
  }

  static Optional<SeparationLaw> law(Capacity experiment) {
    return WeightKind.of(experiment.weights())
        .law(experiment.ensemble(), experiment.dimension(), experiment.kappa());
  }

  /** A law that is past its limits must not cost the user a finished measurement. */
  private static Optional<double[]> probabilities(SeparationLaw law, int first, int last) {
    try {
      return Optional.of(law.probabilities(first, last));
    } catch (SeparationLaw.TooLong _) {
      return Optional.empty();
    }
  }

  /** From the last count at which every instance is stored, to the last that any proof is about. */
  private static List<CurvePoint> separable(Capacity experiment, Brackets brackets) {
    int size = brackets.size();
    int[] lows = IntStream.range(0, size).map(brackets::low).sorted().toArray();
    int[] highs =
        IntStream.range(0, size)
            .map(i -> brackets.high(i).orElse(Crossing.UNBOUNDED))
            .sorted()
            .toArray();
    int first = lows[0];
    int last =
        Arrays.stream(highs)
            .filter(high -> high < Crossing.UNBOUNDED)
            .reduce(lows[size - 1], Math::max);
    int group = experiment.ensemble().unit().patterns();
    Optional<double[]> law =
        law(experiment).flatMap(known -> probabilities(known, group * first, group * last));
    List<CurvePoint> curve = new ArrayList<>();
    int unproved = 0;
    int refuted = 0;
    for (int count = first; count <= last; count++) {
      while (unproved < size && lows[unproved] < count) {
        unproved++;
      }
      while (refuted < size && highs[refuted] <= count) {
        refuted++;
      }
      double exact = law.isPresent() ? law.get()[group * (count - first)] : Double.NaN;
      curve.add(CurvePoint.share(count, size - unproved, size - refuted, size, exact));
    }
    return curve;
  }
}
