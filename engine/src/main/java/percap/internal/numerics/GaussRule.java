package percap.internal.numerics;

/**
 * A Gauss rule for a weight of total mass 1. Hipparchus has these, but takes longer to load them
 * than a saddle point takes to solve.
 */
final class GaussRule {
  final double[] nodes;
  final double[] weights;

  /**
   * The orthonormal polynomials obey x p_k = side[k+1] p_(k+1) + middle[k] p_k + side[k] p_(k-1).
   * The nodes are the eigenvalues of that tridiagonal matrix, and lie from 0 to {@code bound}.
   */
  private GaussRule(double[] middle, double[] side, double bound) {
    int size = middle.length;
    nodes = new double[size];
    weights = new double[size];
    for (int i = 0; i < size; i++) {
      double low = 0;
      double high = bound;
      double x = bound / 2;
      while (low < x && x < high) {
        if (eigenvaluesBelow(x, middle, side) > i) {
          high = x;
        } else {
          low = x;
        }
        x = (low + high) / 2;
      }
      double previous = 0;
      double value = 1;
      double squares = 1;
      for (int k = 0; k + 1 < size; k++) {
        double next = ((x - middle[k]) * value - side[k] * previous) / side[k + 1];
        previous = value;
        value = next;
        squares += next * next;
      }
      nodes[i] = x;
      weights[i] = 1 / squares;
    }
  }

  /** For the integral from 0 to 1. */
  static GaussRule legendre(int size) {
    double[] middle = new double[size];
    double[] side = new double[size];
    for (int k = 0; k < size; k++) {
      middle[k] = 0.5;
      side[k] = k == 0 ? 0 : k / (2 * Math.sqrt(4.0 * k * k - 1));
    }
    return new GaussRule(middle, side, 1);
  }

  /** For the integral from 0 to infinity with the weight exp(-x). */
  static GaussRule laguerre(int size) {
    double[] middle = new double[size];
    double[] side = new double[size];
    for (int k = 0; k < size; k++) {
      middle[k] = 2 * k + 1;
      side[k] = k;
    }
    return new GaussRule(middle, side, 4.0 * size);
  }

  /** Sturm's count: the negative pivots of the matrix less x. */
  private static int eigenvaluesBelow(double x, double[] middle, double[] side) {
    int count = 0;
    double pivot = 1;
    for (int k = 0; k < middle.length; k++) {
      pivot = middle[k] - x - side[k] * side[k] / pivot;
      count += pivot < 0 ? 1 : 0;
    }
    return count;
  }
}
