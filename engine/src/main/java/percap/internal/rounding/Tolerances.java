package percap.internal.rounding;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import percap.internal.packing.Bulk;
import percap.internal.packing.PackedRows;

/**
 * How far the entries of {@link PackedRows} may be from the truth: about {@code row(i) column(j)}
 * for entry j of row i. Divided by these, all errors are of one size, whatever the units.
 */
public final class Tolerances {
  /** A row may be so many times smaller than usual before it is taken to have smaller errors. */
  private static final double SMALL_ROW = 64;

  /** The {@link RangeFinder} may leave a residual so many times its level. */
  private static final double SLACK = 2;

  private final PackedRows samples;
  private final double[] spreads;
  private final Rounding[] roundings;
  private final double[] columns;

  /** Empty while all rows count as equal. */
  private final double[] rows;

  private @Nullable Tolerances withRows;

  private Tolerances(PackedRows samples, Rounding[] roundings, double[] columns, double[] rows) {
    this.samples = samples;
    spreads = samples.bulk().spreads;
    this.roundings = roundings;
    this.columns = columns;
    this.rows = rows;
  }

  /** It reads all rows only if some have outliers. */
  public static Tolerances of(PackedRows samples, Rounding[] roundings) {
    Bulk bulk = samples.bulk();
    double[] columns = new double[roundings.length];
    Arrays.setAll(columns, j -> roundings[j].allowance(bulk.size(j, false), bulk.spreads[j]));
    Tolerances byColumn = new Tolerances(samples, roundings, columns, new double[0]);
    return bulk.hasOutliers ? byColumn.withRows() : byColumn;
  }

  /** The same, with each row's own size. */
  synchronized Tolerances withRows() {
    if (withRows == null) {
      withRows = rows.length > 0 ? this : findRows();
    }
    return withRows;
  }

  private Tolerances findRows() {
    double[] sizes = new double[samples.count()];
    double[] squares = new double[columns.length];
    double[] inverses = Arrays.stream(columns).map(size -> size > 0 ? 1 / size : 0).toArray();
    double[] row = new double[columns.length];
    for (int i = 0; i < sizes.length; i++) {
      samples.row(i, row);
      double total = 0;
      boolean zero = true;
      for (int j = 0; j < row.length; j++) {
        zero &= row[j] == 0;
        row[j] = entry(j, row[j]) * inverses[j];
        total += row[j] * row[j];
      }
      sizes[i] = zero ? 0 : Math.sqrt(total / row.length);
      double weight = 1 / (Math.pow(lenient(sizes[i]), 2) * sizes.length);
      for (int j = 0; j < row.length; j++) {
        squares[j] += weight * row[j] * row[j];
      }
    }
    Arrays.setAll(squares, j -> columns[j] * Math.sqrt(Math.max(1, squares[j])));
    return new Tolerances(samples, roundings, squares, sizes);
  }

  /** How far this one value of a column may be from the truth. */
  public double entry(int column, double value) {
    // In a small row the sums were small too.
    return roundings[column].allowance(
        value, Math.min(spreads[column], SMALL_ROW * Math.abs(value)));
  }

  /** It is 0 only for a column that is constant and exact. */
  public double column(int column) {
    return columns[column];
  }

  public double row(int row) {
    return rows.length > 0 ? lenient(rows[row]) : 1;
  }

  /** As {@link #row}, but with no room for a row that is small only since its terms cancelled. */
  double strictRow(int row) {
    return rows.length > 0 && rows[row] > 0 ? rows[row] : 1;
  }

  private static double lenient(double size) {
    return size > 0 ? Math.max(size, Math.min(1, SMALL_ROW * size)) : 1;
  }

  /**
   * One over each column's tolerance, or 0 for a column that has no extent about its centre or
   * about 0. No tolerance is finer than arithmetic in doubles resolves.
   */
  double[] inverses(boolean centred) {
    double[] inverses = new double[columns.length];
    for (int j = 0; j < columns.length; j++) {
      double extent = samples.bulk().size(j, centred);
      inverses[j] = extent > 0 ? 1 / Math.max(columns[j], Rounding.RESOLUTION * extent) : 0;
    }
    return inverses;
  }

  /**
   * Whether a change of the values that is no larger than their rounding would cancel a weighted
   * sum of the rows. The size of a change is its largest singular value, in units of tolerance.
   *
   * @param multipliers the size of each row's weight in the sum
   */
  public boolean explain(double[] sum, double[] multipliers, boolean centred) {
    Tolerances sharp = withRows();
    double[] inverses = sharp.inverses(centred);
    double length = 0;
    for (int j = 0; j < sum.length; j++) {
      length = Math.hypot(length, sum[j] * inverses[j]);
    }
    double allowed = 0;
    for (int i = 0; i < multipliers.length; i++) {
      allowed = Math.hypot(allowed, multipliers[i] * sharp.row(i));
    }
    return length <= SLACK * noiseLevel(samples.count(), sum.length) * allowed;
  }

  /** Whether all values are integers, which have no rounding. */
  public boolean areExact() {
    return Arrays.stream(roundings).allMatch(Rounding.EXACT::equals);
  }

  /** The commonest rounding, such as {@code float32} or {@code 6 digits}. */
  public String name() {
    return Arrays.stream(roundings)
        .filter(rounding -> !rounding.equals(Rounding.EXACT))
        .collect(Collectors.groupingBy(Rounding::name, Collectors.counting()))
        .entrySet()
        .stream()
        .max(
            Map.Entry.<String, Long>comparingByValue()
                .thenComparing(Map.Entry::getKey, Comparator.naturalOrder()))
        .map(Map.Entry::getKey)
        .orElse(Rounding.EXACT.name());
  }

  /** The largest singular value of a matrix of independent errors of size 1. */
  public static double noiseLevel(int rows, int columns) {
    return Math.sqrt(rows) + Math.sqrt(columns);
  }
}
