package percap.internal.matrix;

import static percap.internal.kernel.ByteKernels.GROUP;
import static percap.internal.kernel.ByteKernels.ROWS;
import static percap.internal.kernel.ByteKernels.ZERO;
import static percap.internal.kernel.Kernels.BYTES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import percap.internal.kernel.ByteKernels;

/** Whole numbers from -128 to 127, laid out for {@link ByteKernels}. */
public final class ByteCodes implements Codes {
  /** Rows that are added in step, which takes no register for each. */
  private static final int STREAMS = 12;

  private final int dimension;
  private final int[][] rows;

  public ByteCodes(int count, int dimension) {
    this(new int[count][PAD * Math.ceilDiv(dimension, GROUP)], dimension);
  }

  private ByteCodes(int[][] rows, int dimension) {
    this.rows = rows;
    this.dimension = dimension;
  }

  /** A view of these rows. */
  ByteCodes select(int[] numbers) {
    int[][] selected = new int[numbers.length][];
    Arrays.setAll(selected, k -> rows[numbers[k]]);
    return new ByteCodes(selected, dimension);
  }

  /** Takes the nearest whole numbers to a multiple of the values. Once for each row. */
  public void set(int row, double[] values, double factor) {
    int[] words = rows[row];
    for (int b = 0; b < Integer.BYTES; b++) {
      int first = b * words.length;
      int end = Math.clamp(dimension - first, 0, words.length);
      for (int k = 0; k < end; k++) {
        words[k] |= (int) (factor * values[first + k] + (ZERO + 0.5)) << (Byte.SIZE * b);
      }
      for (int k = end; k < words.length; k++) {
        words[k] |= ZERO << (Byte.SIZE * b);
      }
    }
  }

  @Override
  public void slice(int row, int from, int to, double[] out) {
    int[] words = rows[row];
    for (int b = 0; b < Integer.BYTES; b++) {
      int first = b * words.length;
      int end = Math.min(words.length, to - first);
      for (int k = Math.max(0, from - first); k < end; k++) {
        out[first - from + k] = ByteKernels.entry(words[k], b);
      }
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
          // Half of them are zero at random, which a branch would guess wrong.
          count += -(Float.floatToRawIntBits(multipliers[i]) & Integer.MAX_VALUE) >>> 31;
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
}
