package percap.internal.sampling;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.stream.IntStream;
import percap.internal.kernel.Kernels;

/**
 * The upper triangular factor R of a matrix R'R: the identity plus a sum of outer products. Givens
 * rotations take in each term, so terms of any size keep their accuracy.
 */
final class Triangle {
  private final int dimension;
  private final double[][] rows;

  /** The identity. */
  Triangle(int dimension) {
    this.dimension = dimension;
    rows = new double[dimension][];
    for (int i = 0; i < dimension; i++) {
      rows[i] = Kernels.doubles(dimension);
      rows[i][i] = 1;
    }
  }

  /** Adds the outer product of {@code factor} times this vector with itself. */
  void add(double factor, double[] vector) {
    double[] rest = Kernels.doubles(dimension);
    DOUBLES.addScaled(factor, vector, rest, dimension);
    for (int i = 0; i < dimension; i++) {
      double[] row = rows[i];
      double length = Math.sqrt(row[i] * row[i] + rest[i] * rest[i]);
      double cos = row[i] / length;
      double sin = rest[i] / length;
      for (int j = i; j < dimension; j++) {
        double before = row[j];
        row[j] = cos * before + sin * rest[j];
        rest[j] = cos * rest[j] - sin * before;
      }
    }
  }

  /** R x. Here and below, vectors are padded. */
  double[] times(double[] x) {
    double[] product = Kernels.doubles(dimension);
    for (int i = 0; i < dimension; i++) {
      product[i] = DOUBLES.dot(rows[i], x, dimension);
    }
    return product;
  }

  /** The x with R x = y. */
  double[] solve(double[] y) {
    double[] x = Kernels.doubles(dimension);
    for (int i = dimension - 1; i >= 0; i--) {
      x[i] = (y[i] - DOUBLES.dot(rows[i], x, dimension)) / rows[i][i];
    }
    return x;
  }

  /** The x with R' x = y. */
  double[] solveTransposed(double[] y) {
    double[] x = Kernels.doubles(dimension);
    double[] rest = y.clone();
    for (int i = 0; i < dimension; i++) {
      x[i] = rest[i] / rows[i][i];
      DOUBLES.addScaled(-x[i], rows[i], rest, dimension);
    }
    return x;
  }

  double logDeterminant() {
    return IntStream.range(0, dimension).mapToDouble(i -> Math.log(rows[i][i])).sum();
  }
}
