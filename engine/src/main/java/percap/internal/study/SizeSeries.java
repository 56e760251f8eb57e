package percap.internal.study;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import percap.internal.statistics.Crossing;
import percap.internal.weights.WeightKind;
import percap.statistics.FiniteSizeFit;
import percap.statistics.Line;
import percap.statistics.Measured;
import percap.theory.Prediction;

/**
 * One quantity at several values of N, to be fitted by a limit plus b / N. The sizes' patterns are
 * independent, and the variance of an instance's value falls as 1 / N.
 */
public record SizeSeries(List<Size> sizes, WeightKind kind, double kappa) {
  /** With fewer instances than this, one size knows its own scatter too roughly to be weighed. */
  private static final int FEW_INSTANCES = 30;

  /** The form gets a note where it makes the error so many times as large. */
  private static final double NOTABLE = 1.5;

  private static final FiniteSizeFit NONE =
      new FiniteSizeFit(new Line(Measured.UNKNOWN, Measured.UNKNOWN, Double.NaN, 0), 0, 0);

  /**
   * The estimate at one N.
   *
   * @param theory for N -> infinity, at the parameters that were used
   * @param used those parameters, which are equal at all sizes unless they were rounded
   */
  public record Size(
      int dimension, int instances, Measured value, Optional<Prediction> theory, Object used) {}

  /** The constructor of the record in which the library hands a fit to its users. */
  public interface Form<T> {
    T of(FiniteSizeFit curve, Optional<Prediction> theory, List<String> notes);
  }

  /** Refuses fewer than two values of N, or one of them twice. */
  public static void requireSizes(List<Size> sizes) {
    if (sizes.size() < 2 || sizes.stream().map(Size::dimension).distinct().count() < sizes.size()) {
      throw new IllegalArgumentException("extrapolating needs two or more values of N, each once");
    }
  }

  /** {@code caveats} follow the fit's own notes. */
  public <T> T fit(List<String> caveats, Form<T> form) {
    List<String> notes = new ArrayList<>();
    List<Size> smooth = sizes.stream().filter(it -> kind.keepsMargin(it.dimension, kappa)).toList();
    boolean fitted = smooth.size() >= 2;
    if (smooth.size() < sizes.size()) {
      kind.leftOutNote(kappa, fitted).ifPresent(notes::add);
    }
    FiniteSizeFit curve = fitted ? fit(smooth, notes) : NONE;
    notes.addAll(caveats);
    List<Size> used = fitted ? smooth : sizes;
    return form.of(
        curve, isMixed(used) ? Optional.empty() : used.getFirst().theory, List.copyOf(notes));
  }

  private static FiniteSizeFit fit(List<Size> sizes, List<String> notes) {
    if (!sizes.stream().allMatch(SizeSeries::hasScatter)) {
      notes.add(
          "there is no fit, since an estimate has no standard error from its instances' scatter");
      return NONE;
    }
    double[] x = each(sizes, it -> 1.0 / it.dimension);
    double[] y = each(sizes, it -> it.value.value());
    double[] errors = errors(sizes);
    if (isMixed(sizes)) {
      boolean sized = sizes.stream().allMatch(it -> it.theory().isPresent());
      notes.add(
          "rounding gave each N other parameters, %s; use N and parameters that need none"
              .formatted(sized ? "which the error allows for" : "so there is no fit"));
      if (!sized) {
        return NONE;
      }
      // Rounding moves a parameter by up to 1/N, and the theory tells how much that matters.
      DoubleSummaryStatistics theories =
          Arrays.stream(each(sizes, it -> it.theory().orElseThrow().value())).summaryStatistics();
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
   * the sizes pool their scatter, since the variance falls as 1 / N.
   */
  private static double[] errors(List<Size> sizes) {
    ToDoubleFunction<Size> freedom = it -> Crossing.freedom(it.instances());
    if (sizes.stream().allMatch(it -> it.instances() >= FEW_INSTANCES)) {
      return each(sizes, it -> it.value.stderr() * Measured.student(freedom.applyAsDouble(it)));
    }
    ToDoubleFunction<Size> weight = it -> (double) it.dimension * it.instances();
    double total = sizes.stream().mapToDouble(freedom).sum();
    double pooled =
        sizes.stream()
                .mapToDouble(it ->
                    freedom.applyAsDouble(it)
                        * weight.applyAsDouble(it)
                        * it.value.stderr()
                        * it.value.stderr())
                .sum()
            / total;
    return each(
        sizes, it -> Math.sqrt(pooled / weight.applyAsDouble(it)) * Measured.student(total));
  }

  private static boolean hasScatter(Size size) {
    return size.instances > 1 && size.value.stderr() > 0 && Double.isFinite(size.value.stderr());
  }

  private static boolean isMixed(List<Size> sizes) {
    return sizes.stream().map(Size::used).distinct().count() > 1;
  }

  private static double[] each(List<Size> sizes, ToDoubleFunction<Size> value) {
    return sizes.stream().mapToDouble(value).toArray();
  }
}
