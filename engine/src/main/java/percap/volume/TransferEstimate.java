package percap.volume;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import percap.capacity.Estimate;
import percap.capacity.Extrapolation;
import percap.ensemble.Weights;
import percap.internal.study.SizeSeries;
import percap.internal.weights.WeightKind;
import percap.statistics.Measured;

/**
 * Measured output distances, over the instances whose first set has a solution.
 *
 * @param experiment what was measured, with the parameters really used after any rounding
 * @param gibbs for a uniformly drawn solution
 * @param maxMargin for the solution of largest margin
 * @param distribution the chance that a drawn solution makes 0, 1, ... pairs discordant (Borra 22)
 */
public record TransferEstimate(
    Transfer experiment,
    int instances,
    int solvable,
    int undecided,
    Measured gibbs,
    Measured maxMargin,
    List<Double> distribution,
    TransferForecast theory,
    List<String> notes,
    Estimate.Effort effort) {
  /** Extrapolates {@link #gibbs} of estimates at two or more values of N, each value once. */
  public static Extrapolation gibbsLimit(List<TransferEstimate> series) {
    return limit(series, TransferEstimate::gibbs, TransferForecast::gibbs);
  }

  /** The same for {@link #maxMargin}. */
  public static Extrapolation maxMarginLimit(List<TransferEstimate> series) {
    return limit(series, TransferEstimate::maxMargin, TransferForecast::maxMargin);
  }

  private static Extrapolation limit(
      List<TransferEstimate> series,
      Function<TransferEstimate, Measured> value,
      ToDoubleFunction<TransferForecast> theory) {
    List<SizeSeries.Size> sizes =
        series.stream()
            .map(it ->
                it.experiment.population.size(
                    it.solvable, value.apply(it), theory.applyAsDouble(it.theory)))
            .toList();
    SizeSeries.requireSizes(sizes);
    return new SizeSeries(sizes, WeightKind.of(Weights.SPHERICAL), 0)
        .fit(List.of(), Extrapolation::new);
  }
}
