package percap.internal.conditioning;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import percap.internal.samples.AffinePatterns;

/**
 * The size to which huge columns are scaled down while a margin is sought.
 *
 * <p>A huge column needs a tiny weight, which adds next to nothing to |w|. So it hardly matters how
 * huge it is: if the cap is c times the size of the columns that decide the margin, the weights and
 * the multipliers that it gives are short of the best by about 1/c^4.
 *
 * @param sizes each column's
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares it.
public record ColumnCap(double[] sizes, double cap) {
  /** The cap is so many times the size of the columns that are thought to decide. */
  private static final double HEADROOM = 40;

  /** Once they are known, the exact search can take more, and the predictor needs less. */
  private static final double FITTED_HEADROOM = 400;

  private static final double PREDICTOR_HEADROOM = 3;

  /** The first guess is that the median column decides. */
  public static ColumnCap of(double[] sizes) {
    double[] sorted = Arrays.stream(sizes).filter(size -> size > 0).sorted().toArray();
    return new ColumnCap(
        sizes, sorted.length == 0 ? 1 : HEADROOM * sorted[(sorted.length - 1) / 2]);
  }

  /** The power of two that every column is multiplied by, and so the margin too. */
  public double unit() {
    return AffinePatterns.inverse(Math.min(cap, Arrays.stream(sizes).max().orElseThrow()));
  }

  /** The power of two, at most 1, that a column is multiplied by as well. */
  public double reduction(int column) {
    return sizes[column] > 2 * cap ? AffinePatterns.inverse(sizes[column] / cap) : 1;
  }

  /** The columns that are scaled down. */
  public int[] capped() {
    return IntStream.range(0, sizes.length).filter(j -> sizes[j] > 2 * cap).toArray();
  }

  /** The share of |w|^2 that these weights, for the scaled columns, owe to the cap. */
  public double share(double[] weights) {
    double owed = 0;
    double total = 0;
    for (int j = 0; j < sizes.length; j++) {
      owed += (1 - Math.pow(reduction(j), 2)) * weights[j] * weights[j];
      total += weights[j] * weights[j];
    }
    return owed / total;
  }

  public ColumnCap atMost(double limit) {
    return new ColumnCap(sizes, Math.min(cap, limit));
  }

  public ColumnCap times(double factor) {
    return new ColumnCap(sizes, factor * cap);
  }

  /** A lower one than this fitted cap. */
  public ColumnCap forPredictor() {
    return times(PREDICTOR_HEADROOM / FITTED_HEADROOM);
  }

  /** The cap for the columns that really decide the margin, whose size is found from all sizes. */
  public ColumnCap fitted(ToDoubleFunction<double[]> deciding) {
    return Arrays.stream(sizes).anyMatch(size -> size > 0)
        ? new ColumnCap(sizes, FITTED_HEADROOM * deciding.applyAsDouble(sizes))
        : this;
  }
}
