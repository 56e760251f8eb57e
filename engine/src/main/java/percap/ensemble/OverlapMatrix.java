package percap.ensemble;

import static java.util.stream.Collectors.joining;
import static percap.ensemble.BadParameter.show;

import java.util.Arrays;
import java.util.Optional;

/** The overlaps within a tuple: symmetric, positive definite, and 1 on the diagonal. */
public final class OverlapMatrix {
  /** The most rows. */
  public static final int LARGEST = 1000;

  private static final String NAME = "overlap-matrix";

  /** What rounding in a program that wrote the matrix may have left. */
  private static final double SLACK = 1e-6;

  private static final double LEAST_PIVOT = 1e-10;

  final double[][] overlaps;

  /** The Cholesky factor, as a lower triangle. */
  final double[][] factor;

  private final String text;

  private OverlapMatrix(double[][] overlaps) {
    this.overlaps = overlaps;
    factor = factor(overlaps);
    if (factor.length < overlaps.length) {
      throw new BadParameter(
          NAME,
          "is not positive definite: no independent patterns have the overlaps of its first "
              + (factor.length + 1)
              + " rows");
    }
    text = write(overlaps);
  }

  /** Checks and copies the rows. */
  public static OverlapMatrix of(double[][] rows) {
    checkShape(rows);
    double[][] overlaps = new double[rows.length][rows.length];
    for (int i = 0; i < rows.length; i++) {
      for (int j = 0; j < i; j++) {
        if (!(Math.abs(rows[i][j] - rows[j][i]) <= SLACK)) {
          throw new BadParameter(
              NAME, "is not symmetric: " + entry(rows, i, j) + ", but " + entry(rows, j, i));
        }
        if (Math.abs(rows[i][j]) > 1) {
          throw new BadParameter(
              NAME,
              "has an overlap out of range: " + entry(rows, i, j) + "; it must be from -1 to 1");
        }
        overlaps[i][j] = (rows[i][j] + rows[j][i]) / 2 + 0.0;
        overlaps[j][i] = overlaps[i][j];
      }
      if (!(Math.abs(rows[i][i] - 1) <= SLACK)) {
        throw new BadParameter(NAME, "must have 1 on its diagonal, but " + entry(rows, i, i));
      }
      overlaps[i][i] = 1;
    }
    return new OverlapMatrix(overlaps);
  }

  /** Reads {@code 1,0.5;0.5,1}, as {@link #toString} writes it. */
  public static OverlapMatrix parse(String text) {
    return of(
        Arrays.stream(text.split(";", -1))
            .map(row ->
                Arrays.stream(row.split(",", -1))
                    .mapToDouble(cell -> BadParameter.number(NAME, cell))
                    .toArray())
            .toArray(double[][]::new));
  }

  public int size() {
    return overlaps.length;
  }

  /** The factor of the covariance of normals whose signs have these overlaps, if there is one. */
  Optional<double[][]> signFactor() {
    double[][] sines = new double[size()][size()];
    for (int i = 0; i < size(); i++) {
      double[] row = overlaps[i];
      Arrays.setAll(sines[i], j -> StrictMath.sin(Math.PI / 2 * row[j]));
    }
    return Optional.of(factor(sines)).filter(rows -> rows.length == size());
  }

  /**
   * As many rows of the Cholesky factor as exist. The patterns' last bits depend on the order of
   * these operations, so no library does them.
   */
  private static double[][] factor(double[][] matrix) {
    double[][] factor = new double[matrix.length][];
    for (int i = 0; i < matrix.length; i++) {
      factor[i] = new double[i + 1];
      for (int j = 0; j <= i; j++) {
        double rest = matrix[i][j];
        for (int k = 0; k < j; k++) {
          rest -= factor[i][k] * factor[j][k];
        }
        if (j == i && rest < LEAST_PIVOT) {
          return Arrays.copyOf(factor, i);
        }
        factor[i][j] = j < i ? rest / factor[j][j] : Math.sqrt(rest);
      }
    }
    return factor;
  }

  private static void checkShape(double[][] rows) {
    if (rows.length < 1 || rows.length > LARGEST) {
      throw new BadParameter(
          NAME, "has " + rows.length + " rows; it must have from 1 to " + LARGEST);
    }
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != rows[0].length) {
        throw new BadParameter(
            NAME,
            "is ragged: row %d has %d entries, but row 1 has %d"
                .formatted(i + 1, rows[i].length, rows[0].length));
      }
    }
    if (rows[0].length != rows.length) {
      throw new BadParameter(
          NAME,
          "is not square: it has %d rows of %d numbers".formatted(rows.length, rows[0].length));
    }
  }

  private static String entry(double[][] rows, int i, int j) {
    return "row %d, column %d is %s".formatted(i + 1, j + 1, show(rows[i][j]));
  }

  private static String write(double[][] rows) {
    return Arrays.stream(rows)
        .map(row -> Arrays.stream(row).mapToObj(BadParameter::show).collect(joining(",")))
        .collect(joining(";"));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof OverlapMatrix that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
