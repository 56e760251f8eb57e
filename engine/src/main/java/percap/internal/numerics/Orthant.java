package percap.internal.numerics;

import static percap.internal.numerics.Normal.logBelow;
import static percap.internal.numerics.Normal.logDensity;

import org.hipparchus.complex.Complex;

/** The probability that all n entries of a normal vector N(mu 1, I + beta 1 1') are positive. */
public final class Orthant {
  private static final double STEP = 1.0 / 32;

  private Orthant() {}

  /** Its logarithm, for beta > -1/n. */
  public static double log(int n, double mu, double beta) {
    if (n == 0) {
      return 0;
    }
    if (n == 1 || beta == 0) {
      return n * logBelow(mu / Math.sqrt(1 + beta));
    }
    return beta > 1 ? overTheLargest(n, mu, Math.sqrt(beta)) : throughTheSaddle(n, mu, beta);
  }

  /**
   * The integral of phi(z) Phi(mu + sqrt(beta) z)^n, where the root is imaginary for beta < 0. On a
   * path through the saddle point nothing cancels, and the trapezoid rule in v, with y = sinh v,
   * converges geometrically.
   */
  private static double throughTheSaddle(int n, double mu, double beta) {
    double w = Roots.ofIncreasing(x -> x - mu - n * beta * Normal.hazard(x));
    double r = Normal.hazard(w);
    double root = Math.sqrt(Math.abs(beta));
    double width = 1 / Math.sqrt(1 + n * beta * Math.clamp(r * (r + w), 0, 1));
    double reach = 9 / Math.sqrt(Math.min(1, 1 + n * beta));
    double atSaddle = logBelow(w);
    double sum = Normal.density(0);
    for (double v = STEP; width * Math.sinh(v - STEP) < reach; v += STEP) {
      double y = width * Math.sinh(v);
      double shift = root * y;
      double base = logDensity(y) - n * atSaddle;
      if (beta > 0) {
        sum +=
            Math.cosh(v)
                * (Math.exp(base + n * (logBelow(w + shift) - r * shift))
                    + Math.exp(base + n * (logBelow(w - shift) + r * shift)));
      } else {
        Complex log = ComplexNormal.logBelow(w, shift);
        double phase = n * (log.getImaginary() - r * shift);
        sum += 2 * Math.cosh(v) * Math.exp(base + n * log.getReal()) * Math.cos(phase);
      }
    }
    return n * atSaddle - beta * n * n * r * r / 2 + Math.log(sum * STEP * width);
  }

  /** Integrates over the largest of n independent normals, which is smooth where beta is large. */
  private static double overTheLargest(int n, double mu, double root) {
    double sum = 0;
    for (double x = -12; x <= 12; x += STEP) {
      sum += Math.exp(logDensity(x) + (n - 1) * logBelow(x) + logBelow((mu - x) / root));
    }
    return Math.log(n * sum * STEP);
  }
}
