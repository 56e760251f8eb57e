package percap.internal.numerics;

import org.hipparchus.complex.Complex;

/** The normal distribution function at complex arguments, through Faddeeva's function. */
final class ComplexNormal {
  private static final int TERMS = 40;
  private static final double SCALE = Math.sqrt(TERMS / Normal.SQRT_2);

  /** Weideman's rational approximation (SIAM J. Numer. Anal. 31, 1994), good to about 1e-15. */
  private static final double[] COEFFICIENTS = new double[TERMS];

  static {
    int nodes = 2 * TERMS;
    for (int k = 1 - nodes; k < nodes; k++) {
      double angle = k * Math.PI / nodes;
      double t = SCALE * Math.tan(angle / 2);
      double sample = Math.exp(-t * t) * (SCALE * SCALE + t * t);
      for (int n = 0; n < TERMS; n++) {
        COEFFICIENTS[n] += sample * Math.cos((n + 1) * angle) / (2 * nodes);
      }
    }
  }

  private ComplexNormal() {}

  /** ln Phi(x + i y), up to a multiple of 2 pi i. */
  static Complex logBelow(double x, double y) {
    if (x <= 0) {
      // Phi(z) = exp(-z^2 / 2) W(-i z / sqrt 2) / 2.
      Complex w = faddeeva(y / Normal.SQRT_2, -x / Normal.SQRT_2);
      double size = Math.log(w.getReal() * w.getReal() + w.getImaginary() * w.getImaginary()) / 2;
      return new Complex(
          size - Math.log(2) + (y * y - x * x) / 2,
          Math.atan2(w.getImaginary(), w.getReal()) - x * y);
    }
    Complex other = logBelow(-x, -y);
    return other.getReal() < 0
        ? logOneMinusExp(other.getReal(), other.getImaginary())
        : logOneMinusExp(-other.getReal(), -other.getImaginary())
            .add(other)
            .add(new Complex(0, Math.PI));
  }

  /** ln(1 - exp(a + i b)) for a <= 0. */
  private static Complex logOneMinusExp(double a, double b) {
    double size = Math.exp(a);
    double cos = Math.cos(b);
    return new Complex(
        Math.log1p(Math.max(-1, size * (size - 2 * cos))) / 2,
        Math.atan2(-size * Math.sin(b), 1 - size * cos));
  }

  /** W(x + i y) for y >= 0. */
  private static Complex faddeeva(double x, double y) {
    // With q = 1 / (SCALE - i z): W = q (2 q p(Z) + 1 / sqrt pi), where Z = 2 SCALE q - 1.
    double norm = (SCALE + y) * (SCALE + y) + x * x;
    double qRe = (SCALE + y) / norm;
    double qIm = x / norm;
    double zRe = 2 * SCALE * qRe - 1;
    double zIm = 2 * SCALE * qIm;
    double re = 0;
    double im = 0;
    for (int n = TERMS - 1; n >= 0; n--) {
      double next = re * zRe - im * zIm + COEFFICIENTS[n];
      im = re * zIm + im * zRe;
      re = next;
    }
    double innerRe = 2 * (qRe * re - qIm * im) + 1 / Math.sqrt(Math.PI);
    double innerIm = 2 * (qRe * im + qIm * re);
    return new Complex(qRe * innerRe - qIm * innerIm, qRe * innerIm + qIm * innerRe);
  }
}
