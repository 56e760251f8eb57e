package percap.internal.numerics;

import static percap.internal.numerics.Normal.SQRT_2;
import static percap.internal.numerics.Normal.scaledAbove;

import org.apache.commons.numbers.gamma.Erf;

/**
 * The tail of Owen's function, W(h, t) = T(h, infinity) - T(h, t/h). It is the normal mass between
 * two rays from the point (h, t): one leads away from the origin, the other along the second axis.
 */
public final class Sector {
  /** A Laguerre rule is exact to rounding where its size times t^2 is above 160. */
  private static final double FAR = 2.25;

  private static final double FARTHER = 4;
  private static final GaussRule LONG = GaussRule.laguerre(32);
  private static final GaussRule SHORT = GaussRule.laguerre(14);

  private Sector() {}

  /** W(h, t) exp((h^2 + t^2)/2), with relative accuracy, for h, t >= 0 that are not both 0. */
  public static double scaled(double h, double t) {
    if (h > t) {
      return scaledAbove(h) * scaledAbove(t) - scaled(t, h);
    }
    if (t < FAR) {
      return (OwenT.value(t, h / t) - Normal.below(-t) * Erf.value(h / SQRT_2) / 2)
          * Math.exp((h * h + t * t) / 2);
    }
    GaussRule rule = t < FARTHER ? LONG : SHORT;
    double sum = 0;
    for (int i = 0; i < rule.nodes.length; i++) {
      double square = t * t + 2 * rule.nodes[i];
      sum += rule.weights[i] / ((h * h + square) * Math.sqrt(square));
    }
    return h * sum / (2 * Math.PI);
  }
}
