package percap.internal.replica;

import percap.internal.numerics.Normal;
import percap.internal.numerics.Roots;

/** Capacities of independent patterns (Gardner 1988), in patterns per input. */
public final class Gardner {
  private Gardner() {}

  /** Unbiased patterns: 2 at kappa = 0. */
  public static double capacity(double kappa) {
    return 1 / Normal.secondMoment(kappa);
  }

  /** Inputs and labels with these means, and a learned bias that does not count in |w|. */
  public static double capacity(double inputBias, double labelBias, double kappa) {
    double positive = (1 + labelBias) / 2;
    double negative = (1 - labelBias) / 2;
    double k = kappa / Math.sqrt(1 - inputBias * inputBias);
    double bias =
        Roots.ofIncreasing(
            b -> negative * Normal.firstMoment(k + b) - positive * Normal.firstMoment(k - b));
    return 1
        / (positive * Normal.secondMoment(k - bias) + negative * Normal.secondMoment(k + bias));
  }
}
