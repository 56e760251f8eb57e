package percap.theory;

import java.util.Arrays;

/** A polynomial whose coefficients are probabilities, without its negligible tails. */
final class Polynomial {
  static final Polynomial ONE = new Polynomial(0, new double[] {1});

  private static final double NEGLIGIBLE = 1e-40;

  private final int lowestPower;
  private final double[] coefficients;

  Polynomial(int lowestPower, double[] coefficients) {
    int from = 0;
    int to = coefficients.length;
    while (from < to && coefficients[from] < NEGLIGIBLE) {
      from++;
    }
    while (from < to && coefficients[to - 1] < NEGLIGIBLE) {
      to--;
    }
    this.lowestPower = lowestPower + from;
    this.coefficients = Arrays.copyOfRange(coefficients, from, to);
  }

  /** The product's powers below {@code terms}. */
  Polynomial times(Polynomial other, int terms) {
    int lowest = Math.min(terms, lowestPower + other.lowestPower);
    int length = Math.min(terms - lowest, coefficients.length + other.coefficients.length);
    double[] product = new double[length];
    for (int i = 0; i < Math.min(length, other.coefficients.length); i++) {
      double factor = other.coefficients[i];
      for (int j = 0, end = Math.min(coefficients.length, length - i); j < end; j++) {
        product[i + j] += factor * coefficients[j];
      }
    }
    return new Polynomial(lowest, product);
  }

  Polynomial power(int exponent, int terms) {
    if (exponent == 0) {
      return ONE;
    }
    Polynomial root = power(exponent / 2, terms);
    Polynomial square = root.times(root, terms);
    return exponent % 2 == 0 ? square : square.times(this, terms);
  }

  /** The sum of the coefficients of z^top, z^(top - 2), and so on down. */
  double alternateSum(int top) {
    double sum = 0;
    for (int i = (top - lowestPower) & 1;
        i < coefficients.length && lowestPower + i <= top;
        i += 2) {
      sum += coefficients[i];
    }
    return sum;
  }
}
