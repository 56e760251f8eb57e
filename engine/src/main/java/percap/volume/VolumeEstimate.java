package percap.volume;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import percap.capacity.Estimate;
import percap.capacity.Extrapolation;
import percap.capacity.VolumeForecast;
import percap.internal.study.SizeSeries;
import percap.internal.weights.WeightKind;
import percap.statistics.Measured;

/**
 * Measured volumes, in nats for each input. At zero temperature, means are over the instances that
 * have a solution. At a beta that sampling cannot reach, results {@link Measured#isBounded have
 * only bounds}.
 *
 * @param experiment what was measured, with the parameters really used after any rounding
 * @param solvable how many instances have a solution
 * @param entropy the log of the share of the sphere, or of the number of binary weight vectors; at
 *     a finite beta, plus beta times the mean errors
 * @param freeEnergy Borra 8; unknown at zero temperature
 * @param errors the mean number for each instance, not for each input
 * @param omega the synaptic distance, Borra 9; unknown unless the ensemble has two sets
 * @param theory for N -> infinity, at zero temperature
 * @param logZ each instance's log partition function, whole
 * @param solutions for binary weights, each instance's number of them
 * @param histogram for binary weights at a finite beta, the mean number with 0, 1, ... errors
 */
public record VolumeEstimate(
    Volume experiment,
    int solvable,
    int undecided,
    Measured entropy,
    Measured freeEnergy,
    Measured errors,
    Measured omega,
    Optional<VolumeForecast> theory,
    List<Sampled> logZ,
    List<Long> solutions,
    List<Double> histogram,
    List<String> notes,
    Estimate.Effort effort) {
  /** Extrapolates the entropy of estimates at two or more values of N, each value once. */
  public static Extrapolation entropyLimit(List<VolumeEstimate> series) {
    return limit(series, VolumeEstimate::entropy, VolumeForecast::entropy);
  }

  /** The same for the free energy. */
  public static Extrapolation freeEnergyLimit(List<VolumeEstimate> series) {
    return limit(series, VolumeEstimate::freeEnergy, _ -> Double.NaN);
  }

  /** The same for omega. */
  public static Extrapolation omegaLimit(List<VolumeEstimate> series) {
    return limit(series, VolumeEstimate::omega, VolumeForecast::omega);
  }

  private static Extrapolation limit(
      List<VolumeEstimate> series,
      Function<VolumeEstimate, Measured> value,
      ToDoubleFunction<VolumeForecast> theory) {
    List<SizeSeries.Size> sizes = new ArrayList<>();
    for (VolumeEstimate it : series) {
      int valued = it.experiment.weighing().isCold() ? it.solvable : it.instances();
      sizes.add(
          it.experiment
              .population()
              .size(
                  valued,
                  value.apply(it),
                  it.theory.map(theory::applyAsDouble).orElse(Double.NaN)));
    }
    SizeSeries.requireSizes(sizes);
    Weighing weighing = series.getFirst().experiment.weighing();
    return new SizeSeries(sizes, WeightKind.of(weighing.weights()), weighing.kappa())
        .fit(List.of(), Extrapolation::new);
  }

  public int instances() {
    return logZ.size();
  }
}
