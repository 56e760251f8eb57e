package percap.patterns;

import static percap.kernel.ByteKernels.GROUP;
import static percap.kernel.ByteKernels.ROWS;
import static percap.kernel.Kernels.BYTES;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;

/** Whole numbers from -128 to 127, laid out for {@link percap.kernel.ByteKernels}. */
final class ByteCodes implements Codes {
  /** Rows that are added in step, which takes no register for each. */
  private static final int STREAMS = 12;

  private final int dimension;
  private final int[][] rows;

  ByteCodes(int count, int dimension) {
    this.dimension = dimension;
    rows = new int[count][PAD * Math.ceilDiv(dimension, GROUP)];
  }

  /** Takes the nearest whole numbers to a multiple of the values. Once for each row. */
  void set(int row, double[] values, double factor) {
    int[] words = rows[row];
    for (int first = 0; first < dimension; first += PAD) {
      int word = word(first) - first;
      int shift = shift(first);
      for (int j = first, end = Math.min(dimension, first + PAD); j < end; j++) {
        // The sum's last bits are the rounded product, in two's complement.
        long bits = Double.doubleToRawLongBits(factor * values[j] + 0x1.8p52);
        words[word + j] |= ((int) bits & 0xff) << shift;
      }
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
        int[][] group = new int[ROWS][];
        float[] sums = new float[ROWS * PAD];
        for (int step = Math.ceilDiv(to - from, ROWS), i = from; i < from + step; i++) {
          for (int k = 0; k < ROWS; k++) {
            group[k] = rows[Math.min(i + k * step, to - 1)];
          }
          BYTES.multiply(group, weights, sums);
          for (int k = 0; k < ROWS && i + k * step < to; k++) {
            out[i + k * step] = sums[k];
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
