package percap.patterns;

import static percap.kernel.Kernels.DOUBLES;
import static percap.kernel.Kernels.FLOATS;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;
import percap.kernel.Kernels;
import percap.parallel.Split;

/** Products of real patterns. The double ones widen a row at a time, within the cache. */
final class RealProducts implements Products {
  /** Sums over patterns go by blocks of at least so many entries, and so many patterns. */
  private static final int BLOCK_ENTRIES = 1 << 21;

  private static final int BLOCK_ROWS = 256;

  private static final int SLICE = 1024;
  private static final double NANOS_PER_ENTRY = 0.1;

  private final Patterns patterns;
  private final float[][] rows;
  private final int dimension;
  private final int blockRows;

  /** The sum over each block but the first. */
  private final float[][] sums;

  RealProducts(Patterns patterns, float[][] rows) {
    this.patterns = patterns;
    this.rows = rows;
    dimension = patterns.dimension();
    blockRows = Math.max(BLOCK_ROWS, BLOCK_ENTRIES / dimension);
    sums = new float[(rows.length - 1) / blockRows][Kernels.padded(dimension)];
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    Split.over(
        count,
        PAD,
        nanos(count),
        (from, to) -> FLOATS.multiply(rows, from, to, weights, dimension, out));
  }

  @Override
  public void fields(double[] weights, int count, double[] out) {
    Split.over(
        count,
        PAD,
        nanos(count),
        (from, to) -> {
          double[] row = Kernels.doubles(dimension);
          for (int i = from; i < to; i++) {
            patterns.row(i, row);
            out[i] = DOUBLES.dot(row, weights, dimension);
          }
        });
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    int blocks = Math.max(1, Math.ceilDiv(count, blockRows));
    Split.over(
        blocks,
        1,
        nanos(count),
        (from, to) -> {
          for (int block = from; block < to; block++) {
            int first = block * blockRows;
            float[] sum = block == 0 ? out : sums[block - 1];
            FLOATS.combine(
                rows, first, Math.min(count, first + blockRows), multipliers, dimension, sum);
          }
        });
    for (int block = 1; block < blocks; block++) {
      FLOATS.mix(1, sums[block - 1], 1, out, out, dimension);
    }
  }

  @Override
  public void combine(double[] multipliers, int count, double[] out) {
    Split.over(
        dimension,
        SLICE,
        nanos(count),
        (from, to) -> {
          double[] slice = Kernels.doubles(to - from);
          double[] sum = new double[slice.length];
          for (int i = 0; i < count; i++) {
            if (multipliers[i] != 0) {
              patterns.slice(i, from, to, slice);
              DOUBLES.addScaled(multipliers[i], slice, sum, to - from);
            }
          }
          System.arraycopy(sum, 0, out, from, to - from);
        });
  }

  private double nanos(int count) {
    return NANOS_PER_ENTRY * count * dimension;
  }

  @Override
  public Block block(int[] numbers) {
    double[] panel = new double[PAD * dimension];
    double[] row = new double[dimension];
    for (int i = 0; i < PAD; i++) {
      if (numbers[i] >= 0) {
        patterns.row(numbers[i], row);
        for (int j = 0; j < dimension; j++) {
          panel[PAD * j + i] = row[j];
        }
      }
    }
    return new RealBlock(panel);
  }

  private static final class RealBlock implements Block {
    private final double[] panel;

    RealBlock(double[] panel) {
      this.panel = panel;
    }

    @Override
    public void negatedOverlaps(Block other, double[] tile, int[] scratch) {
      Arrays.fill(tile, 0);
      DOUBLES.subtractProduct(panel, ((RealBlock) other).panel, 0, panel.length / PAD, tile);
    }
  }
}
