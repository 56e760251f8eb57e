package percap.internal.matrix;

import static percap.internal.kernel.Kernels.FLOATS;
import static percap.internal.kernel.Kernels.PAD;

import percap.internal.kernel.ByteKernels;
import percap.internal.kernel.Kernels;
import percap.internal.work.Split;

/** Shares the products of a matrix held row by row. Sums over rows go by fixed blocks. */
abstract class DenseProducts implements FloatProducts {
  /** A block has at least so many entries, and so many rows. */
  private static final int BLOCK_ENTRIES = 1 << 21;

  private static final int BLOCK_ROWS = 256;

  private final int dimension;
  private final double nanosPerEntry;
  private final int blockRows;

  /** The sum over each block but the first. */
  private final float[][] sums;

  DenseProducts(int count, int dimension, double nanosPerEntry) {
    this.dimension = dimension;
    this.nanosPerEntry = nanosPerEntry;
    blockRows = Math.max(BLOCK_ROWS, BLOCK_ENTRIES / dimension);
    sums = new float[(count - 1) / blockRows][Kernels.padded(dimension) + ByteKernels.GROUP];
  }

  abstract void multiplyRows(int from, int to, float[] weights, float[] out);

  /** Sets {@code out} to the combination of these rows. */
  abstract void combineRows(int from, int to, float[] multipliers, float[] out);

  @Override
  public final void fields(float[] weights, int count, float[] out) {
    Split.over(count, PAD, nanos(count), (from, to) -> multiplyRows(from, to, weights, out));
  }

  @Override
  public final void combine(float[] multipliers, int count, float[] out) {
    int blocks = Math.max(1, Math.ceilDiv(count, blockRows));
    Split.over(
        blocks,
        1,
        nanos(count),
        (from, to) -> {
          for (int block = from; block < to; block++) {
            int first = block * blockRows;
            float[] sum = block == 0 ? out : sums[block - 1];
            combineRows(first, Math.min(count, first + blockRows), multipliers, sum);
          }
        });
    for (int block = 1; block < blocks; block++) {
      FLOATS.mix(1, sums[block - 1], 1, out, out, dimension);
    }
  }

  private double nanos(int count) {
    return nanosPerEntry * count * dimension;
  }
}
