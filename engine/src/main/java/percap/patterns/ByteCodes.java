package percap.patterns;

import static percap.kernel.ByteKernels.GROUP;
import static percap.kernel.Kernels.BYTES;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;

/** Whole numbers from -128 to 127, laid out for {@link percap.kernel.ByteKernels}. */
final class ByteCodes implements Codes {
  /** Rows that are read in step. Memory is slow to start each, so it must start many at once. */
  private static final int STREAMS = 12;

  private final int dimension;
  private final int[][] rows;

  ByteCodes(int count, int dimension) {
    this.dimension = dimension;
    rows = new int[count][PAD * Math.ceilDiv(dimension, GROUP)];
  }

  /** Once for each row. */
  void set(int row, double[] codes) {
    for (int j = 0; j < dimension; j++) {
      rows[row][word(j)] |= ((int) codes[j] & 0xff) << shift(j);
    }
  }

  @Override
  public void slice(int row, int from, int to, double[] out) {
    int[] words = rows[row];
    for (int j = from; j < to; j++) {
      out[j - from] = (byte) (words[word(j)] >> shift(j));
    }
  }

  /** Both products take rows from distant parts of their range at a time. */
  @Override
  public FloatProducts products() {
    return new DenseProducts(rows.length, dimension, 0.04) {
      @Override
      void multiplyRows(int from, int to, float[] weights, float[] out) {
        int[][] group = new int[STREAMS][];
        float[] sums = new float[STREAMS * PAD];
        for (int first = from, step = Math.ceilDiv(to - from, STREAMS);
            first < from + step;
            first++) {
          int size = 0;
          for (int i = first; i < to; i += step) {
            group[size++] = rows[i];
          }
          BYTES.multiply(group, size, weights, sums);
          for (int k = 0; k < size; k++) {
            out[first + k * step] = sums[k];
          }
        }
      }

      @Override
      void combineRows(int from, int to, float[] multipliers, float[] out) {
        Arrays.fill(out, 0, Integer.BYTES * rows[0].length, 0);
        int[] used = new int[to - from];
        int count = 0;
        for (int i = from; i < to; i++) {
          used[count] = i;
          count += multipliers[i] == 0 ? 0 : 1;
        }
        int[][] group = new int[STREAMS][];
        float[] factors = new float[STREAMS];
        for (int first = 0, step = Math.ceilDiv(count, STREAMS); first < step; first++) {
          int size = 0;
          for (int place = first; place < count; place += step) {
            group[size] = rows[used[place]];
            factors[size++] = multipliers[used[place]];
          }
          BYTES.add(group, factors, size, out);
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
