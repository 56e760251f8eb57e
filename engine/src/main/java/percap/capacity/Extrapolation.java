package percap.capacity;

import java.util.List;
import java.util.Optional;
import percap.internal.study.SizeSeries;
import percap.internal.weights.WeightKind;
import percap.statistics.FiniteSizeFit;
import percap.statistics.Line;
import percap.statistics.Measured;
import percap.theory.Prediction;

/**
 * The fit of a limit plus b / N to estimates that differ in N. Their patterns are independent. Its
 * error includes that of its form.
 *
 * @param curve NaN throughout if there is no fit, for a reason that the notes give
 * @param theory empty also if rounding gave each N other parameters
 */
public record Extrapolation(FiniteSizeFit curve, Optional<Prediction> theory, List<String> notes) {
  /** Needs estimates at two or more values of N, each value once. */
  public static Extrapolation of(List<Estimate> estimates) {
    List<SizeSeries.Size> sizes =
        estimates.stream()
            .map(it ->
                new SizeSeries.Size(
                    it.experiment().dimension(),
                    it.instances(),
                    it.capacity(),
                    it.theory(),
                    it.experiment().ensemble()))
            .toList();
    SizeSeries.requireSizes(sizes);
    Estimate first = estimates.getFirst();
    List<String> caveats =
        first.isLowerBound()
            ? List.of("this is the limit of lower bounds on the capacity, and so a lower bound too")
            : List.of();
    return new SizeSeries(
            sizes, WeightKind.of(first.experiment().weights()), first.experiment().kappa())
        .fit(caveats, Extrapolation::new);
  }

  /** The limit, and b. */
  public Line fit() {
    return curve.line();
  }

  /** The value for N -> infinity. */
  public Measured limit() {
    return fit().intercept();
  }

  /** The {@link #limit} of a fit to capacities. */
  public Measured capacity() {
    return limit();
  }

  /** As {@link Estimate#deviation}. */
  public double deviation() {
    return Estimate.deviation(limit(), theory);
  }
}
