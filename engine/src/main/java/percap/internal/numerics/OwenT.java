package percap.internal.numerics;

import static percap.internal.numerics.Normal.below;

/** Owen's T(h, a) for h, a >= 0, to an absolute error near 1e-16. */
public final class OwenT {
  private static final GaussRule LONG = GaussRule.legendre(24);

  /** Enough while h is so small that the integrand is nearly rational. */
  private static final GaussRule SHORT = GaussRule.legendre(13);

  private OwenT() {}

  public static double value(double h, double a) {
    if (a > 1) {
      // Owen's reflection keeps the range of integration short, and the integrand smooth on it.
      double upper = below(-h);
      double other = below(-a * h);
      return (upper + other) / 2 - upper * other - value(a * h, 1 / a);
    }
    GaussRule rule = h < 2.5 ? SHORT : LONG;
    double integral = 0;
    for (int i = 0; i < rule.nodes.length; i++) {
      double stretch = 1 + a * a * rule.nodes[i] * rule.nodes[i];
      integral += rule.weights[i] * Math.exp(-h * h * stretch / 2) / stretch;
    }
    return a * integral / (2 * Math.PI);
  }
}
