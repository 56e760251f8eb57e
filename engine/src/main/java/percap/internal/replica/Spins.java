package percap.internal.replica;

import percap.internal.numerics.NormalRule;

/**
 * Averages over +-1 weights in normal fields h: the entropic term of binary weights (Borra 28).
 *
 * @param overlap q = E tanh^2 h
 * @param freedom 1 - q, with its own relative accuracy
 * @param response E sech^4 h
 * @param entropy E ln 2cosh h - (1 - q) E h^2 / 2
 */
public record Spins(double overlap, double freedom, double response, double entropy) {
  /** tanh bends this many times faster than {@link NormalRule} expects. */
  private static final double SHARPNESS = 3.5;

  /** For fields of this variance, which is the conjugate of the overlap. */
  public static Spins of(double variance) {
    double spread = Math.sqrt(variance);
    NormalRule rule = new NormalRule(0, SHARPNESS * spread, 0, NormalRule.REACH);
    double overlap = 0;
    double freedom = 0;
    double response = 0;
    double log = 0;
    for (int i = 0; i < rule.size(); i++) {
      double h = spread * rule.node(i);
      double weight = 2 * rule.weight(i);
      double flip = Math.exp(-2 * h);
      double tanh = Math.tanh(h);
      double sech2 = 4 * flip / ((1 + flip) * (1 + flip));
      overlap += weight * tanh * tanh;
      freedom += weight * sech2;
      response += weight * sech2 * sech2;
      log += weight * (h + Math.log1p(flip));
    }
    return new Spins(overlap, freedom, response, log - freedom * variance / 2);
  }
}
