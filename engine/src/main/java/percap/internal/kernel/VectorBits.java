package percap.internal.kernel;

import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static percap.internal.kernel.Kernels.PAD;
import static percap.internal.kernel.Species.FLOAT;
import static percap.internal.kernel.Species.INT;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/**
 * The product works by table look-up. A vector holds every signed sum of log2(lanes) inputs, and
 * one permute instruction picks, for a lane of rows at once, the sum that each row's bits call for.
 */
final class VectorBits implements BitKernels {
  private static final int LANES = FLOAT.length();

  /** Bits that one look-up consumes. */
  private static final int STEP = Integer.numberOfTrailingZeros(LANES);

  /** Bits that one pass consumes: eight tables stay in registers even where there are only 16. */
  private static final int WINDOW = 8 * STEP;

  /** Entry {@code bit * LANES + lane} is -1 where that bit of the lane's number is set. */
  static final float[] SIGNS = new float[4 * LANES];

  static {
    for (int i = 0; i < SIGNS.length; i++) {
      SIGNS[i] = 1 - 2 * (((i % LANES) >> (i / LANES)) & 1);
    }
  }

  @Override
  public void multiply(
      int[] words,
      int stride,
      float[] in,
      int inputs,
      float[] out,
      int from,
      int to,
      float[] scratch) {
    int end = Kernels.padded(to);
    Arrays.fill(out, from, end, 0);
    for (int first = 0; first < inputs; first += WINDOW) {
      tabulate(in, first, scratch);
      int low = first / Integer.SIZE * stride;
      int high = Math.min(low + stride, words.length - stride);
      lookUp(words, low - from, high - from, first % Integer.SIZE, scratch, out, from, end);
    }
  }

  private static void tabulate(float[] in, int first, float[] tables) {
    FloatVector sign0 = FloatVector.fromArray(FLOAT, SIGNS, 0);
    FloatVector sign1 = FloatVector.fromArray(FLOAT, SIGNS, LANES);
    FloatVector sign2 = FloatVector.fromArray(FLOAT, SIGNS, 2 * LANES);
    FloatVector sign3 = FloatVector.fromArray(FLOAT, SIGNS, 3 * LANES);
    for (int table = 0; table < 8; table++) {
      int j = first + table * STEP;
      FloatVector sums = sign0.mul(FloatVector.broadcast(FLOAT, in[j]));
      sums = sign1.fma(FloatVector.broadcast(FLOAT, in[j + 1]), sums);
      if (STEP > 2) {
        sums = sign2.fma(FloatVector.broadcast(FLOAT, in[j + 2]), sums);
      }
      if (STEP > 3) {
        sums = sign3.fma(FloatVector.broadcast(FLOAT, in[j + 3]), sums);
      }
      sums.intoArray(tables, table * LANES);
    }
  }

  // selectFrom wraps its indexes, so the bits above a look-up's own need no masking. The tables are
  // selected as ints, since float indexes would each cost a conversion.
  private static void lookUp(
      int[] words, int low, int high, int shift, float[] tables, float[] out, int from, int end) {
    IntVector t0 = FloatVector.fromArray(FLOAT, tables, 0 * LANES).reinterpretAsInts();
    IntVector t1 = FloatVector.fromArray(FLOAT, tables, 1 * LANES).reinterpretAsInts();
    IntVector t2 = FloatVector.fromArray(FLOAT, tables, 2 * LANES).reinterpretAsInts();
    IntVector t3 = FloatVector.fromArray(FLOAT, tables, 3 * LANES).reinterpretAsInts();
    IntVector t4 = FloatVector.fromArray(FLOAT, tables, 4 * LANES).reinterpretAsInts();
    IntVector t5 = FloatVector.fromArray(FLOAT, tables, 5 * LANES).reinterpretAsInts();
    IntVector t6 = FloatVector.fromArray(FLOAT, tables, 6 * LANES).reinterpretAsInts();
    IntVector t7 = FloatVector.fromArray(FLOAT, tables, 7 * LANES).reinterpretAsInts();
    for (int i = from; i < end; i += LANES) {
      IntVector bits = IntVector.fromArray(INT, words, low + i);
      if (WINDOW < Integer.SIZE) {
        bits = bits.lanewise(LSHR, shift);
      }
      if (Integer.SIZE % WINDOW != 0) {
        // The window may straddle two words. Two shifts, because a count of 32 would act as 0.
        bits =
            bits.or(
                IntVector.fromArray(INT, words, high + i).lanewise(LSHL, 1).lanewise(LSHL, ~shift));
      }
      FloatVector s0 = bits.selectFrom(t0).reinterpretAsFloats();
      FloatVector s1 = bits.lanewise(LSHR, 1 * STEP).selectFrom(t1).reinterpretAsFloats();
      FloatVector s2 = bits.lanewise(LSHR, 2 * STEP).selectFrom(t2).reinterpretAsFloats();
      FloatVector s3 = bits.lanewise(LSHR, 3 * STEP).selectFrom(t3).reinterpretAsFloats();
      FloatVector s4 = bits.lanewise(LSHR, 4 * STEP).selectFrom(t4).reinterpretAsFloats();
      FloatVector s5 = bits.lanewise(LSHR, 5 * STEP).selectFrom(t5).reinterpretAsFloats();
      FloatVector s6 = bits.lanewise(LSHR, 6 * STEP).selectFrom(t6).reinterpretAsFloats();
      FloatVector s7 = bits.lanewise(LSHR, 7 * STEP).selectFrom(t7).reinterpretAsFloats();
      FloatVector sum = s0.add(s1).add(s2.add(s3)).add(s4.add(s5).add(s6.add(s7)));
      sum.add(FloatVector.fromArray(FLOAT, out, i)).intoArray(out, i);
    }
  }

  @Override
  public void distances(int[] a, int[] b, int[] out) {
    for (int i = 0; i < PAD; i += 4) {
      for (int j = 0; j < PAD; j += LANES) {
        distancesOfFour(a, i, b, j, out);
      }
    }
  }

  private static void distancesOfFour(int[] a, int i, int[] b, int j, int[] out) {
    IntVector d0 = IntVector.zero(INT);
    IntVector d1 = d0;
    IntVector d2 = d0;
    IntVector d3 = d0;
    for (int k = 0; k < a.length; k += PAD) {
      IntVector words = IntVector.fromArray(INT, b, k + j);
      d0 = d0.add(words.lanewise(XOR, IntVector.broadcast(INT, a[k + i])).lanewise(BIT_COUNT));
      d1 = d1.add(words.lanewise(XOR, IntVector.broadcast(INT, a[k + i + 1])).lanewise(BIT_COUNT));
      d2 = d2.add(words.lanewise(XOR, IntVector.broadcast(INT, a[k + i + 2])).lanewise(BIT_COUNT));
      d3 = d3.add(words.lanewise(XOR, IntVector.broadcast(INT, a[k + i + 3])).lanewise(BIT_COUNT));
    }
    d0.intoArray(out, PAD * i + j);
    d1.intoArray(out, PAD * (i + 1) + j);
    d2.intoArray(out, PAD * (i + 2) + j);
    d3.intoArray(out, PAD * (i + 3) + j);
  }
}
