package percap.patterns;

import static percap.kernel.Kernels.BITS;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;
import percap.kernel.BitKernels;
import percap.kernel.DoubleKernels;
import percap.kernel.Kernels;

/** Products of +-1 patterns. A transposed copy lets one kernel serve both directions. */
final class BitProducts implements Products {
  private static final int FLOAT_BITS = 24;
  private static final int PRECISE_BITS = 44;

  private final int[][] words;
  private final int[][] transposed;
  private final int dimension;
  private final float[] scratch = new float[BitKernels.SCRATCH];
  private final int[] distances = new int[DoubleKernels.TILE];
  private final double[] rest;
  private final float[] digits;
  private final float[] partial;

  BitProducts(int[][] words, int count, int dimension) {
    this.words = words;
    this.dimension = dimension;
    transposed = transpose(words, count);
    rest = Kernels.doubles(Math.max(count, dimension));
    digits = new float[rest.length];
    partial = new float[rest.length];
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    BITS.multiply(words, weights, dimension, out, count, scratch);
  }

  @Override
  public void fields(double[] weights, int count, double[] out) {
    multiplyPrecisely(words, weights, dimension, out, count);
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    BITS.multiply(transposed, multipliers, count, out, dimension, scratch);
    Arrays.fill(out, dimension, Kernels.padded(dimension), 0);
  }

  @Override
  public void combine(double[] multipliers, int count, double[] out) {
    multiplyPrecisely(transposed, multipliers, count, out, dimension);
  }

  /**
   * Cuts the input into digits so small that the float kernel sums them without rounding. A few
   * such passes cost less than one in double lanes.
   */
  private void multiplyPrecisely(
      int[][] matrix, double[] in, int inputs, double[] out, int outputs) {
    int digitBits = Math.max(4, FLOAT_BITS - (32 - Integer.numberOfLeadingZeros(inputs - 1)));
    long magnitudes = 0;
    for (int j = 0; j < inputs; j++) {
      magnitudes = Math.max(magnitudes, Double.doubleToRawLongBits(in[j]) & Long.MAX_VALUE);
    }
    int exponent = Math.max(-900, Math.getExponent(Double.longBitsToDouble(magnitudes)) + 1);
    System.arraycopy(in, 0, rest, 0, inputs);
    Arrays.fill(digits, inputs, inputs + Integer.SIZE, 0);
    Arrays.fill(out, 0, outputs, 0);
    for (int bits = digitBits; bits <= PRECISE_BITS + digitBits; bits += digitBits + 1) {
      double unit = Math.scalb(1.0, exponent - bits);
      takeDigits(unit, inputs);
      BITS.multiply(matrix, digits, inputs, partial, outputs, scratch);
      for (int i = 0; i < outputs; i++) {
        out[i] += unit * partial[i];
      }
    }
  }

  private void takeDigits(double unit, int inputs) {
    double inverse = 1 / unit;
    for (int j = 0; j < inputs; j++) {
      double digit = Math.rint(rest[j] * inverse);
      rest[j] -= digit * unit;
      digits[j] = (float) digit;
    }
  }

  @Override
  public Block block(int[] patterns) {
    int[] packed = new int[PAD * words.length];
    for (int k = 0; k < words.length; k++) {
      for (int i = 0; i < PAD; i++) {
        packed[PAD * k + i] = words[k][Math.max(0, patterns[i])];
      }
    }
    return new BitBlock(packed);
  }

  private static int[][] transpose(int[][] words, int count) {
    int[][] transposed = new int[BitPatterns.words(count)][Integer.SIZE * words.length];
    for (int i = 0; i < transposed.length; i++) {
      int first = Integer.SIZE * i;
      for (int k = 0; k < words.length; k++) {
        int rows = Math.min(Integer.SIZE, count - first);
        System.arraycopy(words[k], first, transposed[i], Integer.SIZE * k, rows);
        transposeSquare(transposed[i], Integer.SIZE * k);
      }
    }
    return transposed;
  }

  /** Transposes 32 by 32 bits in place, by swapping ever smaller off-diagonal blocks. */
  private static void transposeSquare(int[] square, int offset) {
    for (int half = 16, mask = 0xffff; half > 0; half >>= 1, mask ^= mask << half) {
      for (int pair = 0; pair < 16; pair++) {
        int upper = offset + pair + (pair & -half);
        int swapped = ((square[upper] >>> half) ^ square[upper + half]) & mask;
        square[upper] ^= swapped << half;
        square[upper + half] ^= swapped;
      }
    }
  }

  private final class BitBlock implements Block {
    private final int[] packed;

    BitBlock(int[] packed) {
      this.packed = packed;
    }

    @Override
    public void negatedOverlaps(Block other, double[] tile) {
      BITS.distances(packed, ((BitBlock) other).packed, distances);
      for (int i = 0; i < DoubleKernels.TILE; i++) {
        tile[i] = 2 * distances[i] - dimension;
      }
    }
  }
}
