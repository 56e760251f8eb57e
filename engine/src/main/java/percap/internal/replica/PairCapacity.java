package percap.internal.replica;

import static percap.internal.numerics.Normal.below;
import static percap.internal.numerics.Normal.density;

import percap.internal.numerics.Normal;
import percap.internal.numerics.OwenT;

/**
 * Capacities of pairs with a given overlap after folding (López, Schröder and Opper 1995), in
 * patterns per input.
 */
public final class PairCapacity {
  private PairCapacity() {}

  /** López 9 in closed form, and López 10 at kappa = 0. */
  public static double of(double overlap, double kappa) {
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

  /** A mixture of kinds of pair. It is 0 if any kind contradicts itself. */
  public static double of(double[] overlaps, double[] shares, double kappa) {
    for (int kind = 0; kind < overlaps.length; kind++) {
      if (shares[kind] > 0 && overlaps[kind] == -1) {
        return 0;
      }
    }
    return limit(overlaps, shares, kappa);
  }

  /**
   * What a mixture's capacity tends to as its overlaps approach these. Reciprocal capacities add
   * (López 12, at any kappa).
   */
  public static double limit(double[] overlaps, double[] shares, double kappa) {
    double reciprocal = 0;
    for (int kind = 0; kind < overlaps.length; kind++) {
      if (shares[kind] > 0) {
        boolean opposite = overlaps[kind] == -1;
        reciprocal += shares[kind] / (opposite && kappa == 0 ? 4.0 / 3 : of(overlaps[kind], kappa));
      }
    }
    return 1 / reciprocal;
  }

  /** The angle between the two patterns, over pi. */
  public static double angle(double overlap) {
    return Math.acos(overlap) / Math.PI;
  }
}
