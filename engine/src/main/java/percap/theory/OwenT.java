package percap.theory;

import static percap.theory.Normal.below;

import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.GaussIntegratorFactory;

/** Owen's T(h, a) for h, a >= 0, to an absolute error near 1e-16. */
final class OwenT {
  private static final GaussIntegrator RULE = new GaussIntegratorFactory().legendre(24, 0, 1);

  private OwenT() {}

  static double value(double h, double a) {
    if (a > 1) {
      // Owen's reflection keeps the range of integration short, and the integrand smooth on it.
      double upper = below(-h);
      double other = below(-a * h);
      return (upper + other) / 2 - upper * other - value(a * h, 1 / a);
    }
    double integral =
        RULE.integrate(t -> {
          double stretch = 1 + a * a * t * t;
          return Math.exp(-h * h * stretch / 2) / stretch;
        });
    return a * integral / (2 * Math.PI);
  }
}
