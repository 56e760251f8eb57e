package percap.solver;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import percap.proof.Problem;

/**
 * Decides small problems at kappa = 0 without any rounding. By Gordan's theorem, patterns are
 * separable unless some l >= 0 has X' l = 0 and sum(l) = 1. The simplex method looks for one, in
 * whole numbers, with Bland's rule.
 */
final class RationalSolver {
  private RationalSolver() {}

  static boolean isSeparable(Problem problem) {
    BigInteger[][] table = table(problem);
    int equations = table.length - 1;
    int last = problem.count();
    int[] basis = new int[equations];
    Arrays.setAll(basis, row -> last + row);
    BigInteger divisor = ONE;
    for (int entering = 0; entering < last; entering++) {
      if (table[equations][entering].signum() <= 0) {
        continue;
      }
      int leaving = -1;
      for (int row = 0; row < equations; row++) {
        if (table[row][entering].signum() > 0) {
          int order =
              leaving < 0
                  ? -1
                  : table[row][last]
                      .multiply(table[leaving][entering])
                      .compareTo(table[leaving][last].multiply(table[row][entering]));
          leaving = order < 0 || (order == 0 && basis[row] < basis[leaving]) ? row : leaving;
        }
      }
      divisor = pivot(table, leaving, entering, divisor);
      basis[leaving] = entering;
      entering = -1;
    }
    return table[equations][last].signum() > 0;
  }

  private static BigInteger pivot(
      BigInteger[][] table, int leaving, int entering, BigInteger divisor) {
    BigInteger[] source = table[leaving];
    for (int k = 0; k < table.length; k++) {
      BigInteger[] row = table[k];
      BigInteger factor = row[entering];
      if (k != leaving) {
        Arrays.setAll(
            row,
            j ->
                row[j]
                    .multiply(source[entering])
                    .subtract(factor.multiply(source[j]))
                    .divide(divisor));
      }
    }
    return source[entering];
  }

  /** The equations, each with its right side last, and then their sum. */
  private static BigInteger[][] table(Problem problem) {
    int count = problem.count();
    int inputs = problem.patterns().dimension();
    BigDecimal[][] exact = new BigDecimal[inputs + 2][count + 1];
    Arrays.stream(exact).forEach(row -> Arrays.fill(row, BigDecimal.ZERO));
    Arrays.fill(exact[inputs + 1], BigDecimal.ONE);
    double[] row = new double[inputs + 1];
    for (int i = 0; i < count; i++) {
      problem.patterns().row(i, row);
      row[inputs] = problem.bias() ? problem.patterns().label(i) : 0;
      for (int j = 0; j <= inputs; j++) {
        exact[j][i] = new BigDecimal(row[j]);
      }
    }
    BigInteger[][] table = new BigInteger[exact.length + 1][count + 1];
    BigInteger[] sum = table[exact.length];
    Arrays.fill(sum, ZERO);
    for (int k = 0; k < exact.length; k++) {
      int places = Arrays.stream(exact[k]).mapToInt(BigDecimal::scale).max().orElseThrow();
      for (int i = 0; i <= count; i++) {
        table[k][i] = exact[k][i].movePointRight(places).toBigIntegerExact();
        sum[i] = sum[i].add(table[k][i]);
      }
    }
    return table;
  }
}
