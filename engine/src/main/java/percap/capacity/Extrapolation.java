package percap.capacity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import percap.statistics.Line;
import percap.statistics.Measured;
import percap.theory.Prediction;

/**
 * The fit of alpha + b / N to estimates that differ in N. Their patterns are independent.
 *
 * @param theory empty also if rounding gave each N other parameters
 */
public record Extrapolation(Line fit, Optional<Prediction> theory, List<String> notes) {
  private static final double POOR_FIT = 0.01;

  /** Needs estimates at two or more values of N, each value once. */
  public static Extrapolation of(List<Estimate> estimates) {
    double[] x = estimates.stream().mapToDouble(e -> 1.0 / e.experiment().dimension()).toArray();
    if (x.length < 2 || Arrays.stream(x).distinct().count() < x.length) {
      throw new IllegalArgumentException("extrapolating needs two or more values of N, each once");
    }
    Line fit =
        Line.fit(
            x,
            estimates.stream().mapToDouble(Estimate::alpha).toArray(),
            estimates.stream().mapToDouble(Estimate::stderr).toArray());
    List<String> notes = new ArrayList<>();
    if (Double.isNaN(fit.intercept().value())) {
      notes.add("there is no fit, since an estimate has no standard error");
    }
    if (fit.goodness() < POOR_FIT) {
      notes.add("alpha + b/N fits poorly, so the error is too small; leave out the smallest N");
    }
    boolean mixed = estimates.stream().map(e -> e.experiment().ensemble()).distinct().count() > 1;
    if (mixed) {
      notes.add(
          "rounding gave each N other parameters, which biases the fit; use N that need none");
    }
    return new Extrapolation(
        fit, mixed ? Optional.empty() : estimates.getFirst().theory(), List.copyOf(notes));
  }

  /** The capacity for N -> infinity. */
  public Measured capacity() {
    return fit.intercept();
  }

  /** As {@link Estimate#deviation}. */
  public double deviation() {
    return Estimate.deviation(capacity(), theory);
  }
}
