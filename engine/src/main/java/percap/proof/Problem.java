package percap.proof;

import percap.patterns.Patterns;

/**
 * The question whether some weights w in a domain give each of the first {@code count} patterns a
 * stability {@code label (input . w + b) / |w|} strictly above {@code kappa}.
 *
 * @param bias whether b is free; if not, it is 0
 */
public record Problem(Patterns patterns, int count, double kappa, boolean bias, Domain domain) {
  public Problem {
    if (count < 1 || count > patterns.count()) {
      throw new IllegalArgumentException(
          "count is " + count + "; it must be from 1 to " + patterns.count());
    }
    if (!(kappa >= 0 && Double.isFinite(kappa))) {
      throw new IllegalArgumentException("kappa is " + kappa + "; it must be finite, 0 or more");
    }
    if (!domain.allowsBias() && bias) {
      throw new IllegalArgumentException(domain + " weights take no bias");
    }
  }

  /** All the patterns, with spherical weights, no margin and no bias. */
  public static Problem of(Patterns patterns) {
    return new Problem(patterns, patterns.count(), 0, false, Domain.SPHERICAL);
  }

  public Problem withKappa(double kappa) {
    return new Problem(patterns, count, kappa, bias, domain);
  }

  public Problem withBias() {
    return withBias(true);
  }

  /** The same question with a free bias, or without one. */
  public Problem withBias(boolean bias) {
    return new Problem(patterns, count, kappa, bias, domain);
  }

  /** The same question of weights in this domain. */
  public Problem withDomain(Domain domain) {
    return new Problem(patterns, count, kappa, bias, domain);
  }

  /** The same question of the first {@code count} patterns. */
  public Problem prefix(int count) {
    return new Problem(patterns, count, kappa, bias, domain);
  }
}
