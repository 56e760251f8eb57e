package percap.theory;

import static percap.theory.Normal.SQRT_2;
import static percap.theory.Normal.scaledAbove;

import org.apache.commons.numbers.gamma.Erf;
import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.GaussIntegratorFactory;

/**
 * The tail of Owen's function, W(h, t) = T(h, infinity) - T(h, t/h). It is the normal mass between
 * two rays from the point (h, t): one leads away from the origin, the other along the second axis.
 */
final class Sector {
  /** From this t on, the Laguerre rule is exact to rounding. */
  private static final double FAR = 2.25;

  private static final GaussIntegrator RULE = new GaussIntegratorFactory().laguerre(32);

  private Sector() {}

  /** W(h, t) exp((h^2 + t^2)/2), with relative accuracy, for h, t >= 0 that are not both 0. */
  static double scaled(double h, double t) {
    if (h > t) {
      return scaledAbove(h) * scaledAbove(t) - scaled(t, h);
    }
    if (t < FAR) {
      return (OwenT.value(t, h / t) - Normal.below(-t) * Erf.value(h / SQRT_2) / 2)
          * Math.exp((h * h + t * t) / 2);
    }
    double sum = 0;
    for (int point = 0; point < RULE.getNumberOfPoints(); point++) {
      double square = t * t + 2 * RULE.getPoint(point);
      sum += RULE.getWeight(point) / ((h * h + square) * Math.sqrt(square));
    }
    return h * sum / (2 * Math.PI);
  }
}
