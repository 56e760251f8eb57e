package percap.capacity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import percap.ensemble.Weights;
import percap.internal.statistics.Crossing;
import percap.statistics.FiniteSizeFit;
import percap.statistics.Line;
import percap.statistics.Measured;
import percap.theory.Prediction;

/**
 * The fit of alpha + b / N to estimates that differ in N. Their patterns are independent. Its error
 * includes that of its form.
 *
 * @param curve NaN throughout if there is no fit, for a reason that the notes give
 * @param theory empty also if rounding gave each N other parameters
 */
public record Extrapolation(FiniteSizeFit curve, Optional<Prediction> theory, List<String> notes) {
  /** With fewer instances than this, one size knows its own scatter too roughly to be weighed. */
  private static final int FEW_INSTANCES = 30;

  /** The form gets a note where it makes the error so many times as large. */
  private static final double NOTABLE = 1.5;

  private static final FiniteSizeFit NONE =
      new FiniteSizeFit(new Line(Measured.UNKNOWN, Measured.UNKNOWN, Double.NaN, 0), 0, 0);

  /** Needs estimates at two or more values of N, each value once. */
  public static Extrapolation of(List<Estimate> estimates) {
    if (estimates.size() < 2
        || estimates.stream().map(Extrapolation::dimension).distinct().count() < estimates.size()) {
      throw new IllegalArgumentException("extrapolating needs two or more values of N, each once");
    }
    List<String> notes = new ArrayList<>();
    List<Estimate> smooth = estimates.stream().filter(Extrapolation::hasItsMargin).toList();
    if (smooth.size() < estimates.size()) {
      notes.add(stepsNote(estimates.getFirst().experiment().kappa(), smooth.size() >= 2));
    }
    FiniteSizeFit curve = smooth.size() >= 2 ? fit(smooth, notes) : NONE;
    if (estimates.getFirst().isLowerBound()) {
      notes.add("this is the limit of lower bounds on the capacity, and so a lower bound too");
    }
    List<Estimate> used = smooth.size() >= 2 ? smooth : estimates;
    return new Extrapolation(
        curve, isMixed(used) ? Optional.empty() : used.getFirst().theory(), List.copyOf(notes));
  }

  /** The limit alpha, and b. */
  public Line fit() {
    return curve.line();
  }

  /** The capacity for N -> infinity. */
  public Measured capacity() {
    return fit().intercept();
  }

  /** As {@link Estimate#deviation}. */
  public double deviation() {
    return Estimate.deviation(capacity(), theory);
  }

  private static FiniteSizeFit fit(List<Estimate> estimates, List<String> notes) {
    if (!estimates.stream().allMatch(it -> Double.isFinite(it.stderr()))) {
      notes.add("there is no fit, since an estimate has no standard error");
      return NONE;
    }
    double[] x = each(estimates, it -> 1.0 / dimension(it));
    double[] y = each(estimates, Estimate::alpha);
    double[] errors = errors(estimates);
    if (isMixed(estimates)) {
      boolean sized = estimates.stream().allMatch(it -> it.theory().isPresent());
      notes.add(
          "rounding gave each N other parameters, %s; use N that need none"
              .formatted(sized ? "which the error allows for" : "so there is no fit"));
      if (!sized) {
        return NONE;
      }
      // Rounding moves a parameter by up to 1/N, and the theory tells how much that matters.
      DoubleSummaryStatistics theories =
          Arrays.stream(each(estimates, it -> it.theory().orElseThrow().value()))
              .summaryStatistics();
      double effect =
          (theories.getMax() - theories.getMin()) / Arrays.stream(x).max().orElseThrow();
      Arrays.setAll(errors, k -> Math.hypot(errors[k], effect * x[k]));
    }
    FiniteSizeFit curve = FiniteSizeFit.of(x, y, errors);
    if (curve.line().intercept().stderr() > NOTABLE * Line.fit(x, y, errors).intercept().stderr()) {
      notes.add(
          "most of the error allows for a shift that is not yet b/N at these sizes; larger N lessen it, and more instances hardly do");
    }
    return curve;
  }

  /**
   * Standard errors, widened as Student's interval is for having been estimated. With few instances
   * the sizes pool their scatter, since a threshold's variance grows as N.
   */
  private static double[] errors(List<Estimate> estimates) {
    ToDoubleFunction<Estimate> freedom = it -> Crossing.freedom(it.instances());
    if (estimates.stream().allMatch(it -> it.instances() >= FEW_INSTANCES)) {
      return each(estimates, it -> it.stderr() * Measured.student(freedom.applyAsDouble(it)));
    }
    ToDoubleFunction<Estimate> size = it -> (double) dimension(it) * it.instances();
    double total = estimates.stream().mapToDouble(freedom).sum();
    double pooled =
        estimates.stream()
                .mapToDouble(it ->
                    freedom.applyAsDouble(it) * size.applyAsDouble(it) * it.stderr() * it.stderr())
                .sum()
            / total;
    return each(
        estimates, it -> Math.sqrt(pooled / size.applyAsDouble(it)) * Measured.student(total));
  }

  /** Binary weights give whole fields, which at most sizes turn kappa into another margin. */
  private static boolean hasItsMargin(Estimate estimate) {
    Capacity experiment = estimate.experiment();
    return experiment.weights() != Weights.BINARY
        || Exhaustion.keepsMargin(experiment.dimension(), experiment.kappa());
  }

  private static String stepsNote(double kappa, boolean fitted) {
    return kappa == 0
        ? "ties shift binary weights' capacity at an even N as 1/sqrt(N), not as 1/N, so %s; use odd N only"
            .formatted(fitted ? "the fit leaves those sizes out" : "there is no fit")
        : "binary weights' fields are whole numbers, which moves the margin by up to 1/sqrt(N), so %s; use N at which kappa sqrt(N) is a whole number, even for odd N and odd for even N"
            .formatted(fitted ? "the fit leaves some sizes out" : "there is no fit");
  }

  private static boolean isMixed(List<Estimate> estimates) {
    return estimates.stream().map(it -> it.experiment().ensemble()).distinct().count() > 1;
  }

  private static double[] each(List<Estimate> estimates, ToDoubleFunction<Estimate> value) {
    return estimates.stream().mapToDouble(value).toArray();
  }

  private static int dimension(Estimate estimate) {
    return estimate.experiment().dimension();
  }
}
