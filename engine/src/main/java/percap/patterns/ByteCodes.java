package percap.patterns;

import static percap.kernel.ByteKernels.GROUP;
import static percap.kernel.Kernels.BYTES;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;

/** Whole numbers from -128 to 127, laid out for {@link percap.kernel.ByteKernels}. */
final class ByteCodes implements Codes {
  private final int[][] rows;
  private final int dimension;

  ByteCodes(int count, int dimension) {
    this.rows = new int[count][PAD * Math.ceilDiv(dimension, GROUP)];
    this.dimension = dimension;
  }

  /** Once for each row. */
  void set(int row, double[] codes) {
    int[] packed = rows[row];
    for (int j = 0; j < dimension; j++) {
      packed[word(j)] |= ((int) codes[j] & 0xff) << shift(j);
    }
  }

  @Override
  public void slice(int row, int from, int to, double[] out) {
    int[] packed = rows[row];
    for (int j = from; j < to; j++) {
      out[j - from] = (byte) (packed[word(j)] >> shift(j));
    }
  }

  @Override
  public FloatProducts products() {
    return new DenseProducts(rows.length, dimension, 0.04) {
      @Override
      void multiplyRows(int from, int to, float[] weights, float[] out) {
        for (int i = from; i < to; i++) {
          out[i] = BYTES.dot(rows[i], weights);
        }
      }

      @Override
      void combineRows(int from, int to, float[] multipliers, float[] out) {
        Arrays.fill(out, 0, Integer.BYTES * rows[0].length, 0);
        int waiting = -1;
        for (int i = from; i < to; i++) {
          if (multipliers[i] != 0 && waiting >= 0) {
            BYTES.addTwo(multipliers[waiting], rows[waiting], multipliers[i], rows[i], out);
            waiting = -1;
          } else if (multipliers[i] != 0) {
            waiting = i;
          }
        }
        if (waiting >= 0) {
          BYTES.addTwo(multipliers[waiting], rows[waiting], 0, rows[waiting], out);
        }
      }
    };
  }

  private static int word(int column) {
    return ((column & -GROUP) >> 2) + (column & (PAD - 1));
  }

  private static int shift(int column) {
    return (column & (GROUP - PAD)) >> 1;
  }
}
