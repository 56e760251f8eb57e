package percap.internal.numerics;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;

/** The standard normal law, and the moments of its positive part. */
public final class Normal {
  static final double SQRT_2 = Math.sqrt(2);
  public static final double SQRT_2_PI = Math.sqrt(2 * Math.PI);

  private Normal() {}

  public static double density(double x) {
    return Math.exp(-x * x / 2) / SQRT_2_PI;
  }

  /** Phi(x), with relative accuracy in the lower tail. */
  public static double below(double x) {
    return Erfc.value(-x / SQRT_2) / 2;
  }

  /** Phi(-x) exp(x^2 / 2), which does not underflow. */
  public static double scaledAbove(double x) {
    return Erfcx.value(x / SQRT_2) / 2;
  }

  public static double logDensity(double x) {
    return -x * x / 2 - Math.log(SQRT_2_PI);
  }

  /** ln Phi(x), with relative accuracy in both tails. */
  public static double logBelow(double x) {
    return x > 0 ? Math.log1p(-below(-x)) : Math.log(scaledAbove(-x)) - x * x / 2;
  }

  /** phi(x) / Phi(x). */
  public static double hazard(double x) {
    return 2 / (SQRT_2_PI * Erfcx.value(-x / SQRT_2));
  }

  /** g1(x) = E (x + t)_+ for normal t. */
  public static double firstMoment(double x) {
    return x * below(x) + density(x);
  }

  /** g2(x) = E (x + t)_+^2 for normal t. */
  public static double secondMoment(double x) {
    return below(x) + x * firstMoment(x);
  }
}
