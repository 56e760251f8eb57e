package percap.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static percap.kernel.Species.FLOAT;
import static percap.kernel.Species.INT;
import static percap.kernel.Species.SHORT;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** For vectors of 512 bits: one permute picks among 32 sums of five inputs, for 32 rows at once. */
final class VectorRough implements RoughKernels {
  private static final int LANES = Kernels.PAD;

  /** Bits that one look-up consumes. */
  private static final int STEP = 5;

  private static final int LOOK_UPS = BITS / STEP;

  /** Adding this leaves a small float, rounded, in the sum's last bits. */
  private static final float ROUNDER = 0x1.8p23f;

  @Override
  public void tabulate(float[] in, int words, int[] tables, float[] units) {
    for (int first = 0; first < words; first += SPAN) {
      float unit = unit(in, BITS * first, tables, TABLES * first);
      units[first / SPAN] = unit;
      tabulateSpan(in, first, Math.min(words, first + SPAN), 1 / unit, tables);
    }
  }

  /** A power of two in which no signed sum of a span reaches 2^15, for all its rounding. */
  private static float unit(float[] in, int first, int[] scratch, int at) {
    FloatVector sum = FloatVector.zero(FLOAT);
    for (int j = first; j < first + BITS * SPAN; j += LANES) {
      sum = sum.add(FloatVector.fromArray(FLOAT, in, j).abs());
    }
    sum.reinterpretAsInts().intoArray(scratch, at);
    float total = 0;
    for (int lane = 0; lane < LANES; lane++) {
      total += Float.intBitsToFloat(scratch[at + lane]);
    }
    return Math.scalb(1f, Math.max(-100, Math.getExponent(1.01f * total)) + 2 - Short.SIZE);
  }

  /** An int lane holds two entries of a table, which differ in the sign of the first input. */
  private static void tabulateSpan(float[] in, int first, int end, float scale, int[] tables) {
    FloatVector scales = FloatVector.broadcast(FLOAT, scale);
    FloatVector rounder = FloatVector.broadcast(FLOAT, ROUNDER);
    FloatVector sign1 = FloatVector.fromArray(FLOAT, VectorBits.SIGNS, 0);
    FloatVector sign2 = FloatVector.fromArray(FLOAT, VectorBits.SIGNS, LANES);
    FloatVector sign3 = FloatVector.fromArray(FLOAT, VectorBits.SIGNS, 2 * LANES);
    FloatVector sign4 = FloatVector.fromArray(FLOAT, VectorBits.SIGNS, 3 * LANES);
    for (int table = LOOK_UPS * first; table < LOOK_UPS * end; table++) {
      int j = STEP * table;
      FloatVector sums = sign1.mul(FloatVector.broadcast(FLOAT, in[j + 1]));
      sums = sign2.fma(FloatVector.broadcast(FLOAT, in[j + 2]), sums);
      sums = sign3.fma(FloatVector.broadcast(FLOAT, in[j + 3]), sums);
      sums = sign4.fma(FloatVector.broadcast(FLOAT, in[j + 4]), sums);
      FloatVector lowest = FloatVector.broadcast(FLOAT, in[j]);
      IntVector even = sums.add(lowest).fma(scales, rounder).reinterpretAsInts();
      IntVector odd = sums.sub(lowest).fma(scales, rounder).reinterpretAsInts();
      even.and(0xffff).or(odd.lanewise(LSHL, 16)).intoArray(tables, LANES * table);
    }
  }

  @Override
  public void multiply(
      int[] block, int words, int[] tables, float[] units, float[] out, int offset) {
    Arrays.fill(out, offset, offset + ROWS, 0);
    for (int first = 0; first < words; first += SPAN) {
      lookUp(block, first, Math.min(words, first + SPAN), tables, units[first / SPAN], out, offset);
    }
  }

  private static void lookUp(
      int[] block, int first, int end, int[] tables, float unit, float[] out, int at) {
    ShortVector s0 = ShortVector.zero(SHORT);
    ShortVector s1 = s0;
    for (int k = first; k < end; k++) {
      ShortVector x0 = IntVector.fromArray(INT, block, HALF * k).reinterpretAsShorts();
      ShortVector x1 = IntVector.fromArray(INT, block, HALF * k + LANES).reinterpretAsShorts();
      for (int step = 0; step < LOOK_UPS; step++) {
        ShortVector table =
            IntVector.fromArray(INT, tables, LANES * (LOOK_UPS * k + step)).reinterpretAsShorts();
        s0 = s0.add(x0.lanewise(LSHR, STEP * step).selectFrom(table));
        s1 = s1.add(x1.lanewise(LSHR, STEP * step).selectFrom(table));
      }
    }
    FloatVector units = FloatVector.broadcast(FLOAT, unit);
    IntVector pairs = s0.reinterpretAsInts();
    FloatVector low = (FloatVector) pairs.lanewise(LSHL, 16).lanewise(ASHR, 16).convert(I2F, 0);
    FloatVector high = (FloatVector) pairs.lanewise(ASHR, 16).convert(I2F, 0);
    low.fma(units, FloatVector.fromArray(FLOAT, out, at)).intoArray(out, at);
    high.fma(units, FloatVector.fromArray(FLOAT, out, at + HALF)).intoArray(out, at + HALF);
    at += LANES;
    pairs = s1.reinterpretAsInts();
    low = (FloatVector) pairs.lanewise(LSHL, 16).lanewise(ASHR, 16).convert(I2F, 0);
    high = (FloatVector) pairs.lanewise(ASHR, 16).convert(I2F, 0);
    low.fma(units, FloatVector.fromArray(FLOAT, out, at)).intoArray(out, at);
    high.fma(units, FloatVector.fromArray(FLOAT, out, at + HALF)).intoArray(out, at + HALF);
  }
}
