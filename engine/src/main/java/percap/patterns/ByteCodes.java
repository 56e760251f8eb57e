package percap.patterns;

import static percap.kernel.ByteKernels.GROUP;
import static percap.kernel.Kernels.BYTES;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;

/** Whole numbers from -128 to 127, laid out for {@link percap.kernel.ByteKernels}. */
final class ByteCodes implements Codes {
  /** Rows lie end to end in slabs of about so many ints, which memory delivers as long streams. */
  private static final int SLAB = 1 << 18;

  private final int count;
  private final int dimension;
  private final int length;
  private final int slabRows;
  private final int[][] slabs;

  ByteCodes(int count, int dimension) {
    this.count = count;
    this.dimension = dimension;
    length = PAD * Math.ceilDiv(dimension, GROUP);
    slabRows = Math.max(1, Math.min(count, SLAB / length));
    slabs = new int[Math.ceilDiv(count, slabRows)][slabRows * length];
  }

  /** Once for each row. */
  void set(int row, double[] codes) {
    int[] slab = slabs[row / slabRows];
    int start = start(row);
    for (int j = 0; j < dimension; j++) {
      slab[start + word(j)] |= ((int) codes[j] & 0xff) << shift(j);
    }
  }

  @Override
  public void slice(int row, int from, int to, double[] out) {
    int[] slab = slabs[row / slabRows];
    int start = start(row);
    for (int j = from; j < to; j++) {
      out[j - from] = (byte) (slab[start + word(j)] >> shift(j));
    }
  }

  @Override
  public FloatProducts products() {
    return new DenseProducts(count, dimension, 0.04) {
      @Override
      void multiplyRows(int from, int to, float[] weights, float[] out) {
        for (int i = from; i < to; i++) {
          out[i] = BYTES.dot(slabs[i / slabRows], start(i), length, weights);
        }
      }

      @Override
      void combineRows(int from, int to, float[] multipliers, float[] out) {
        Arrays.fill(out, 0, Integer.BYTES * length, 0);
        for (int i = from; i < to; i++) {
          if (multipliers[i] != 0) {
            int end = Math.min(to, (i / slabRows + 1) * slabRows);
            int partner = i + 1;
            while (partner < end && multipliers[partner] == 0) {
              partner++;
            }
            float second = partner < end ? multipliers[partner] : 0;
            partner = Math.min(partner, end - 1);
            BYTES.addTwo(
                multipliers[i], second, slabs[i / slabRows], start(i), start(partner), length, out);
            i = partner;
          }
        }
      }
    };
  }

  private int start(int row) {
    return row % slabRows * length;
  }

  private static int word(int column) {
    return ((column & -GROUP) >> 2) + (column & (PAD - 1));
  }

  private static int shift(int column) {
    return (column & (GROUP - PAD)) >> 1;
  }
}
