package percap.internal.formulas;

import static percap.internal.numerics.Normal.below;
import static percap.internal.numerics.Normal.density;

import percap.internal.numerics.Gardner;
import percap.internal.numerics.Normal;
import percap.internal.numerics.OwenT;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/** Pairs of patterns with a given overlap after folding (López, Schröder and Opper 1995). */
public final class PairTheory {
  private PairTheory() {}

  /** López 9 in closed form, and López 10 at kappa = 0; in patterns per input. */
  public static double capacity(double overlap, double kappa) {
    if (overlap == -1) {
      return 0;
    }
    if (overlap == 1) {
      return 2 * Gardner.capacity(kappa);
    }
    if (kappa == 0) {
      return 1 / (0.25 + angle(overlap) / 2);
    }
    double tau = Math.sqrt((1 - overlap) / (1 + overlap));
    double x = kappa * tau;
    double bothActive = below(x) - 2 * OwenT.value(x, 1 / tau);
    return 1
        / (Normal.secondMoment(kappa) * below(-x)
            + (1 + kappa * kappa / (1 + overlap)) * bothActive
            + x * density(x) * below(kappa));
  }

  /** A mixture of kinds of pair: reciprocal capacities add (López 12, at any kappa). */
  public static Prediction capacity(double[] overlaps, double[] shares, double kappa) {
    double reciprocal = 0;
    boolean contradictory = false;
    for (int kind = 0; kind < overlaps.length; kind++) {
      if (shares[kind] > 0) {
        boolean opposite = overlaps[kind] == -1;
        contradictory |= opposite;
        reciprocal +=
            shares[kind] / (opposite && kappa == 0 ? 4.0 / 3 : capacity(overlaps[kind], kappa));
      }
    }
    return new Prediction(contradictory ? 0 : 1 / reciprocal, 0, 1 / reciprocal);
  }

  /** The cone of a pair, for the exact law at finite N. */
  public static SeparationLaw.Cone cone(double overlap) {
    double theta = angle(overlap);
    double[] whole = overlap == -1 ? new double[0] : new double[] {(1 - theta) / 2, 0.5, theta / 2};
    return members -> members == 1 ? SeparationLaw.RAY.volumes(1) : whole.clone();
  }

  /** The angle between the two patterns, over pi. */
  public static double angle(double overlap) {
    return Math.acos(overlap) / Math.PI;
  }
}
