package percap.internal.formulas;

import static percap.internal.numerics.Normal.below;
import static percap.internal.numerics.Normal.scaledAbove;

import percap.internal.numerics.Normal;
import percap.internal.numerics.NormalRule;
import percap.internal.numerics.OwenT;
import percap.internal.numerics.Roots;
import percap.internal.numerics.Sector;
import percap.theory.Replica;

/**
 * Spherical weights learn one set of independent patterns, and are shown a second set at the input
 * distance {@code dIn}. The output distance is the share of partners that get different labels.
 * Loads are in patterns of the first set per input, above 0 and below 2.
 */
public final class TransferTheory {
  private TransferTheory() {}

  /** The output distance for a solution that is drawn uniformly. */
  public static double gibbs(double load, double dIn) {
    check(load, dIn);
    if (dIn == 0 || dIn == 0.5) {
      return dIn;
    }
    if (dIn > 0.5) {
      return 1 - gibbs(load, 1 - dIn);
    }
    double odds = Replica.independent().odds(load, 0);
    // Given what all solutions share, the partners' stabilities have the correlation cos.
    double along = (1 - 2 * dIn) / Math.sqrt(1 + odds);
    double across = 2 * Math.sqrt(dIn * (1 - dIn));
    double cos = along / Math.hypot(along, across);
    double sin = across / Math.hypot(along, across);
    double spread = Math.sqrt(odds);
    NormalRule rule = new NormalRule(0, spread, 0, NormalRule.REACH);
    double sum = 0;
    for (int i = 0; i < rule.size(); i++) {
      double a = spread * rule.node(i);
      // Phi2(a, -a cos; -cos) / Phi(a) by Owen's formula, at -a and at a.
      double rest = scaledAbove(a) / 2 - Sector.scaled(cos * a, sin * a);
      double wrong = below(-cos * a) - below(-a) + rest * Math.exp(-a * a / 2);
      sum += rule.weight(i) * (rest / scaledAbove(a) + wrong / below(a));
    }
    return Math.max(0, sum);
  }

  /** The output distance for the solution of largest margin. */
  public static double maxMargin(double load, double dIn) {
    check(load, dIn);
    if (dIn == 0 || dIn == 0.5) {
      return dIn;
    }
    if (dIn > 0.5) {
      return 1 - maxMargin(load, 1 - dIn);
    }
    double kappa = kappa(load);
    double v = (1 - 2 * dIn) / (2 * Math.sqrt(dIn * (1 - dIn)));
    return Math.max(
        0, below(kappa) * below(-v * kappa) + below(-kappa) / 2 - OwenT.value(kappa, v));
  }

  /** The largest margin: the one at which this load is Gardner's capacity. */
  public static double kappa(double load) {
    check(load, 0);
    return Math.max(0, Roots.ofIncreasing(kappa -> load * Normal.secondMoment(kappa) - 1));
  }

  private static void check(double load, double dIn) {
    if (!(load > 0 && load < 2)) {
      throw new IllegalArgumentException("load is " + load + "; it must be above 0 and below 2");
    }
    if (!(dIn >= 0 && dIn <= 1)) {
      throw new IllegalArgumentException("dIn is " + dIn + "; it must be from 0 to 1");
    }
  }
}
