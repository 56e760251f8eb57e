package percap.internal.formulas;

import percap.internal.replica.PairCapacity;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/** Pairs of patterns with a given overlap after folding (López, Schröder and Opper 1995). */
public final class PairTheory {
  private PairTheory() {}

  /** A mixture of kinds of pair, in patterns per input. */
  public static Prediction capacity(double[] overlaps, double[] shares, double kappa) {
    return new Prediction(
        PairCapacity.of(overlaps, shares, kappa), 0, PairCapacity.limit(overlaps, shares, kappa));
  }

  /** The cone of a pair, for the exact law at finite N. */
  public static SeparationLaw.Cone cone(double overlap) {
    double theta = PairCapacity.angle(overlap);
    double[] whole = overlap == -1 ? new double[0] : new double[] {(1 - theta) / 2, 0.5, theta / 2};
    return members -> members == 1 ? SeparationLaw.RAY.volumes(1) : whole.clone();
  }
}
