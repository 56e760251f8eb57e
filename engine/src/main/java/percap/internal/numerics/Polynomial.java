package percap.internal.numerics;

import java.util.Arrays;

/** A polynomial whose coefficients are probabilities, without its negligible tails. */
public final class Polynomial {
  public static final Polynomial ONE = new Polynomial(0, new double[] {1});

  private static final double NEGLIGIBLE = 1e-40;

  private final int lowestPower;
  private final double[] coefficients;

  public Polynomial(int lowestPower, double[] coefficients) {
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
  public Polynomial times(Polynomial other, int terms) {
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

  public Polynomial power(int exponent, int terms) {
    if (exponent == 0) {
      return ONE;
    }
    Polynomial root = power(exponent / 2, terms);
    Polynomial square = root.times(root, terms);
    return exponent % 2 == 0 ? square : square.times(this, terms);
  }

  public int length() {
    return coefficients.length;
  }

  /** The highest power that is not negligible. */
  public int degree() {
    return lowestPower + coefficients.length - 1;
  }

  /** Whether it has terms, and all of them are below this power. */
  public boolean staysBelow(int power) {
    return coefficients.length > 0 && degree() < power;
  }

  /** The sum of each power's coefficient times its weight. */
  public double dot(double[] weights) {
    double sum = 0;
    for (int i = 0; i < coefficients.length; i++) {
      sum += coefficients[i] * weights[lowestPower + i];
    }
    return sum;
  }

  /** {@link #alternateSum} for top, top - 1, and so on: at least two, and {@code count} or more. */
  public double[] alternateSums(int top, int count) {
    double[] sums = new double[Math.max(2, count)];
    for (int k = sums.length - 1; k >= 0; k--) {
      int at = top - k - lowestPower;
      sums[k] =
          k + 2 >= sums.length
              ? alternateSum(top - k)
              : sums[k + 2] + (at >= 0 && at < coefficients.length ? coefficients[at] : 0);
    }
    return sums;
  }

  /** The sum of the coefficients of z^top, z^(top - 2), and so on down. */
  public double alternateSum(int top) {
    double sum = 0;
    for (int i = (top - lowestPower) & 1;
        i < coefficients.length && lowestPower + i <= top;
        i += 2) {
      sum += coefficients[i];
    }
    return sum;
  }
}
