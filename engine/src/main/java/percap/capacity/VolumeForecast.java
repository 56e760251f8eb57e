package percap.capacity;

import java.util.Optional;
import percap.ensemble.Ensemble;
import percap.ensemble.Unit;
import percap.ensemble.Weights;
import percap.theory.Replica;
import percap.theory.Replica.Saddle;

/**
 * What replica theory says about the solutions at one load, for N -> infinity.
 *
 * @param overlap q, the cosine between two solutions; NaN at and above the capacity
 * @param entropy per input: the logarithm of their share of the sphere, or of their number if the
 *     weights are binary; -infinity at and above the capacity
 * @param omega the synaptic distance (Borra 9), which is the entropy that the second set costs;
 *     +infinity at and above the capacity; NaN unless the ensemble counts pairs, and where the
 *     first set alone cannot be stored
 */
public record VolumeForecast(double overlap, double entropy, double omega) {
  private static final Saddle NONE = new Saddle(Double.NaN, Double.NEGATIVE_INFINITY);

  /** Empty if the ensemble has no replica theory. The load is in the ensemble's unit. */
  public static Optional<VolumeForecast> of(
      Ensemble ensemble, Weights weights, double load, double kappa) {
    return ensemble
        .replica()
        .map(replica -> {
          Saddle both = saddle(replica, weights, load, kappa);
          double alone =
              ensemble.unit() == Unit.PAIRS
                  ? saddle(Replica.independent(), weights, load, kappa).entropy()
                  : Double.NaN;
          double omega = Double.isFinite(alone) ? Math.max(0, alone - both.entropy()) : Double.NaN;
          return new VolumeForecast(both.overlap(), both.entropy(), omega);
        });
  }

  private static Saddle saddle(Replica replica, Weights weights, double load, double kappa) {
    Optional<Saddle> saddle =
        switch (weights) {
          case SPHERICAL -> replica.spherical(load, kappa);
          case BINARY -> replica.binary(load, kappa);
        };
    return saddle.orElse(NONE);
  }
}
