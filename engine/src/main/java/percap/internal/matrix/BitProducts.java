package percap.internal.matrix;

import static percap.internal.kernel.Kernels.BITS;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.internal.kernel.DoubleKernels;
import percap.internal.kernel.Kernels;

/** Products of +-1 patterns. A transposed copy lets one kernel serve both directions. */
final class BitProducts implements Products {
  private static final int FLOAT_BITS = 24;
  private static final int PRECISE_BITS = 44;

  private final BitMatrix bits;
  private final BitMatrix transposed;
  private final int count;
  private final int dimension;
  private final double[] rest;
  private final float[] digits;
  private final float[] partial;

  BitProducts(BitMatrix bits, int count, int dimension) {
    this.bits = bits;
    this.count = count;
    this.dimension = dimension;
    transposed = bits.transposed(dimension);
    rest = Kernels.doubles(Math.max(count, dimension));
    digits = new float[rest.length];
    partial = new float[rest.length];
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    bits.multiply(weights, dimension, out, count);
  }

  @Override
  public void fields(double[] weights, int count, double[] out) {
    multiplyPrecisely(bits, weights, dimension, out, count);
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    transposed.multiply(multipliers, count, out, dimension);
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
      BitMatrix matrix, double[] in, int inputs, double[] out, int outputs) {
    int digitBits = Math.max(4, FLOAT_BITS - (32 - Integer.numberOfLeadingZeros(inputs - 1)));
    int exponent = Math.max(-900, Math.getExponent(Magnitudes.largest(in, inputs)) + 1);
    System.arraycopy(in, 0, rest, 0, inputs);
    Arrays.fill(digits, inputs, inputs + Integer.SIZE, 0);
    Arrays.fill(out, 0, outputs, 0);
    for (int taken = digitBits; taken <= PRECISE_BITS + digitBits; taken += digitBits + 1) {
      double unit = Math.scalb(1.0, exponent - taken);
      takeDigits(unit, inputs);
      matrix.multiply(digits, inputs, partial, outputs);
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
  public @Nullable Sketch sketch() {
    return BitSketch.pays(count, dimension)
        ? new BitSketch(bits, transposed, count, dimension)
        : null;
  }

  @Override
  public Block block(int[] patterns) {
    int[] packed = new int[PAD * bits.words];
    for (int i = 0; i < PAD; i++) {
      int[] strip = bits.strip(Math.max(0, patterns[i]));
      int place = bits.place(Math.max(0, patterns[i]));
      for (int k = 0; k < bits.words; k++) {
        packed[PAD * k + i] = strip[place + k * bits.stride];
      }
    }
    return new BitBlock(packed);
  }

  private final class BitBlock implements Block {
    private final int[] packed;

    BitBlock(int[] packed) {
      this.packed = packed;
    }

    @Override
    public void negatedOverlaps(Block other, int slab, double[] tile, int[] distances) {
      BITS.distances(packed, ((BitBlock) other).packed, distances);
      for (int i = 0; i < DoubleKernels.TILE; i++) {
        tile[i] = 2 * distances[i] - dimension;
      }
    }
  }
}
