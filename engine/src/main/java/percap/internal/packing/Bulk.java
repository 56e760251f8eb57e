package percap.internal.packing;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Where most of each column's values lie. That is the mean and the standard deviation, unless a few
 * huge values, such as fill values, decide those; then it is the median and a quartile. It is
 * immutable.
 */
public final class Bulk {
  /** A column has outliers if its standard deviation is so many times its bulk's spread. */
  private static final double OUTLYING = 64;

  /** An outlier so many spreads from the centre leaves no say to the rest of its row. */
  private static final double FAR = 1e4;

  /** Keeps the square of an outlier over its column's spread clear of overflow. */
  private static final double SMALLEST_SHARE = 1e-130;

  public final double[] centres;

  /** It is 0 only for a constant column. */
  public final double[] spreads;

  public final boolean hasOutliers;

  private final double[] deviations;

  Bulk(PackedRows samples) {
    Columns columns = samples.columns;
    deviations = columns.spreads;
    centres = columns.means.clone();
    spreads = columns.spreads.clone();
    int[] rows = samples.evenlySpaced(Math.clamp(samples.count() / 16, 24, 256));
    int[] suspects = samples.storage() == Storage.BITS ? new int[0] : suspects(samples, rows);
    double[][] values = new double[suspects.length][rows.length];
    double[] row = new double[centres.length];
    for (int k = 0; suspects.length > 0 && k < rows.length; k++) {
      samples.row(rows[k], row);
      for (int s = 0; s < suspects.length; s++) {
        values[s][k] = row[suspects[s]];
      }
    }
    for (int s = 0; s < suspects.length; s++) {
      refit(suspects[s], values[s]);
    }
    hasOutliers = !Arrays.equals(spreads, columns.spreads);
  }

  public double centre(int column) {
    return centres[column];
  }

  /** The number of columns that are not constant. */
  public int varying() {
    return (int) Arrays.stream(spreads).filter(spread -> spread > 0).count();
  }

  public boolean hasOutliers(int column) {
    return spreads[column] != deviations[column];
  }

  /** About the standard deviation of a whole column, with its outliers. */
  public double deviation(int column) {
    return deviations[column];
  }

  /** The root mean square of a column's bulk, about its centre or about 0. */
  public double size(int column, boolean centred) {
    return centred ? spreads[column] : Math.hypot(spreads[column], centres[column]);
  }

  /**
   * Each column's size. If a column's outliers pull its weight both ways, that weight must be tiny,
   * so the outliers are all that the column has to offer, and they give its size.
   *
   * @param labels a number with the sign of each row's label
   */
  public double[] sizes(PackedRows samples, double[] labels, boolean centred) {
    int[] pulls = new int[centres.length];
    double[] row = new double[centres.length];
    for (int i = 0; hasOutliers && i < labels.length; i++) {
      samples.row(i, row);
      int outliers = 0;
      int column = 0;
      for (int j = 0; j < row.length; j++) {
        if (Math.abs(row[j] - centres[j]) > FAR * spreads[j]) {
          outliers++;
          column = j;
        }
      }
      // A row with several outliers binds only a sum of their weights.
      if (outliers == 1) {
        pulls[column] |= labels[i] * (row[column] - centres[column]) > 0 ? 1 : 2;
      }
    }
    Arrays.setAll(
        row, j -> pulls[j] == 3 ? Math.max(deviations[j], size(j, centred)) : size(j, centred));
    return row;
  }

  /** The columns where a quarter of the steps between these rows are far below the deviation. */
  private int[] suspects(PackedRows samples, int[] rows) {
    int[] steps = new int[spreads.length];
    int[] small = new int[spreads.length];
    double[] before = new double[spreads.length];
    double[] row = new double[spreads.length];
    samples.row(rows[0], before);
    for (int k = 1; k < rows.length; k++) {
      samples.row(rows[k], row);
      for (int j = 0; j < row.length; j++) {
        double step = Math.abs(row[j] - before[j]);
        steps[j] += step > 0 ? 1 : 0;
        small[j] += step > 0 && OUTLYING * step < 2 * spreads[j] ? 1 : 0;
        before[j] = row[j];
      }
    }
    return IntStream.range(0, spreads.length)
        .filter(j -> small[j] > 0 && 4 * small[j] >= steps[j])
        .toArray();
  }

  /** Each value counts once, since a fill value or a zero may be most of a column. */
  private void refit(int column, double[] sampled) {
    double[] values =
        Arrays.stream(sampled).map(value -> value + 0.0).distinct().sorted().toArray();
    double median = values[(values.length - 1) / 2];
    double[] distances =
        Arrays.stream(values).map(value -> Math.abs(value - median)).sorted().toArray();
    // A quarter of normal values lie within a third of a standard deviation.
    double spread = 3 * distances[1 + (distances.length - 2) / 4];
    if (OUTLYING * spread < spreads[column]) {
      centres[column] = median;
      spreads[column] = Math.max(spread, SMALLEST_SHARE * spreads[column]);
    }
  }
}
