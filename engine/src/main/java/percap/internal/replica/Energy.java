package percap.internal.replica;

import static percap.internal.numerics.Normal.SQRT_2_PI;
import static percap.internal.numerics.Normal.scaledAbove;

import percap.internal.numerics.Normal;
import percap.internal.numerics.NormalRule;
import percap.internal.numerics.Sector;

/**
 * The energy term of the replica calculation (López 5 to 7, Borra 29), and what its derivatives
 * need. Let f be the probability that a pair is stored, given the parts of its stabilities that all
 * solutions share. Derivatives are taken in coordinates in which the other parts are independent
 * standard normals.
 *
 * @param log the mean of ln f
 * @param slope the mean squared gradient of ln f
 * @param curvature the mean of the summed squares of its second derivatives
 */
public record Energy(double log, double slope, double curvature) {
  public static final Energy ZERO = new Energy(0, 0, 0);

  /** A stability this far above the margin falls below it too rarely to count. */
  private static final double SAFE = 10;

  /** A term that is scaled down by this much is lost in the rounding of f. */
  private static final double NEGLIGIBLE = 1e-30;

  /**
   * For pairs with an overlap above -1. At 1 they are single patterns.
   *
   * @param odds q / (1 - q)
   */
  public static Energy of(double overlap, double odds, double kappa) {
    double mean = -kappa * Math.sqrt(1 + odds);
    double spread = Math.sqrt(odds);
    return overlap == 1 ? ofSingles(mean, spread) : ofPairs(overlap, mean, spread);
  }

  public Energy plus(double weight, Energy other) {
    return new Energy(
        log + weight * other.log,
        slope + weight * other.slope,
        curvature + weight * other.curvature);
  }

  private static Energy ofSingles(double mean, double spread) {
    NormalRule rule = new NormalRule(mean, spread);
    Energy sum = ZERO;
    for (int i = 0; i < rule.size(); i++) {
      double a = mean + spread * rule.node(i);
      double hazard = Normal.hazard(a);
      // Far out, the sum cancels, and the first two terms of its expansion are more accurate.
      double bend = a < -1e3 ? 1 - 1 / (a * a) : hazard * (hazard + a);
      sum = sum.plus(rule.weight(i), new Energy(Normal.logBelow(a), hazard * hazard, bend * bend));
    }
    return sum;
  }

  /**
   * By symmetry, only the half b <= a is needed. There f bends only near b = 0 and near x = 0, and
   * b and x are independent, so a product of two rules fits. The half is x >= tau b; the outer
   * variable is the one along which that border moves slowly.
   */
  private static Energy ofPairs(double overlap, double mean, double spread) {
    double tau = Math.sqrt((1 - overlap) / (1 + overlap));
    boolean blunt = tau <= 1;
    double outerMean = blunt ? mean : tau * mean;
    double innerMean = blunt ? tau * mean : mean;
    NormalRule outer = new NormalRule(outerMean, spread);
    Energy sum = ZERO;
    for (int i = 0; i < outer.size(); i++) {
      double z = outer.node(i);
      double reach = Math.sqrt(NormalRule.REACH * NormalRule.REACH - z * z);
      NormalRule inner =
          blunt
              ? new NormalRule(innerMean, spread, Math.max(-reach, tau * z), reach)
              : new NormalRule(innerMean, spread, -reach, Math.min(reach, z / tau));
      Energy line = along(overlap, outerMean + spread * z, blunt, inner, innerMean, spread);
      sum = sum.plus(2 * outer.weight(i), line);
    }
    return sum;
  }

  private static Energy along(
      double overlap, double fixed, boolean fixesB, NormalRule rule, double mean, double spread) {
    Energy sum = ZERO;
    for (int i = 0; i < rule.size(); i++) {
      double moving = mean + spread * rule.node(i);
      sum = sum.plus(rule.weight(i), at(overlap, fixesB ? fixed : moving, fixesB ? moving : fixed));
    }
    return sum;
  }

  /**
   * The three integrands for f = Phi2(a, b; R), where b <= a and x = (a - R b) / sqrt(1 - R^2).
   *
   * <p>f is the normal mass of a wedge, and Owen's formula gives it as a sector for each side. All
   * terms are scaled by the density at the wedge's nearest point, so that none underflows.
   */
  public static Energy at(double r, double b, double x) {
    if (b > SAFE) {
      return ZERO;
    }
    double c = Math.sqrt((1 - r) * (1 + r));
    double a = r * b + c * x;
    double y = c * b - r * x;
    double outside = Math.min(0, b);
    double behind = Math.min(0, x);
    double edgeB = b < 0 ? 1 : Math.exp(-b * b / 2);
    double apex = x < 0 ? 1 : edgeB * Math.exp(-x * x / 2);
    // a^2 - b^2, in factors that keep their accuracy in a narrow wedge.
    double excess = (c * x - (1 - r) * b) * (c * x + (1 + r) * b);
    double edgeA = y < 0 ? 0 : edgeB * Math.exp(-excess / 2);
    double f = (b > 0 ? 1 : 0) + side(b, x, edgeB, apex) + side(a, y, edgeA, apex);

    double alongA = flux(y, edgeA, apex) / f;
    double alongB = flux(x, edgeB, apex) / f;
    double corner = apex / (2 * Math.PI * f);
    double slopeB = alongB + r * alongA;
    double slopeX = c * alongA;
    double bb = r * c * corner - b * alongB - r * r * a * alongA - slopeB * slopeB;
    double bx = c * c * corner - r * a * slopeX - slopeB * slopeX;
    double xx = -r * c * corner - c * a * slopeX - slopeX * slopeX;
    // The eigenvalues lie in [-1, 0]. Far from the wedge, rounding could carry them beyond.
    return new Energy(
        Math.log(f) - (outside * outside + behind * behind) / 2,
        slopeB * slopeB + slopeX * slopeX,
        Math.min(2, bb * bb + 2 * bx * bx + xx * xx));
  }

  /** W(-h, -t), scaled, where W is odd in its first argument. */
  private static double side(double h, double t, double edge, double apex) {
    double sector = apex < NEGLIGIBLE ? 0 : apex * Sector.scaled(Math.abs(h), Math.abs(t));
    double mass = t < 0 ? sector : edge * scaledAbove(Math.abs(h)) - sector;
    return h > 0 ? -mass : mass;
  }

  /** phi(h) Phi(t), scaled: the rate at which f grows as one side moves out. */
  private static double flux(double t, double edge, double apex) {
    double tail = apex * scaledAbove(Math.abs(t));
    return (t < 0 ? tail : edge - tail) / SQRT_2_PI;
  }
}
