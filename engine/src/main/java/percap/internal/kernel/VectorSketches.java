package percap.internal.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static percap.internal.kernel.Species.FLOAT;
import static percap.internal.kernel.Species.INT;
import static percap.internal.kernel.Species.SHORT;
import static percap.internal.kernel.Species.SWAP_1;
import static percap.internal.kernel.Species.SWAP_2;
import static percap.internal.kernel.Species.SWAP_4;
import static percap.internal.kernel.Species.SWAP_8;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;

/** For vectors of 512 bits: one permute picks among 32 sums of five inputs, for 32 rows at once. */
final class VectorSketches implements SketchKernels {
  private static final int LANES = Kernels.PAD;

  /** Bits that one look-up consumes. */
  private static final int STEP = 5;

  private static final int LOOK_UPS = BITS / STEP;

  /** Adding this leaves a small float, rounded, in the sum's last bits. */
  private static final float ROUNDER = 0x1.8p23f;

  @Override
  public void tabulate(float[] in, int words, short[] tables, float[] units) {
    for (int first = 0; first < words; first += SPAN) {
      float unit = unit(in, BITS * first);
      units[first / SPAN] = unit;
      tabulateSpan(in, first, Math.min(words, first + SPAN), 1 / unit, tables);
    }
  }

  private static float unit(float[] in, int first) {
    FloatVector sum = FloatVector.zero(FLOAT);
    for (int j = first; j < first + BITS * SPAN; j += LANES) {
      sum = sum.add(FloatVector.fromArray(FLOAT, in, j).abs());
    }
    sum = sum.add(sum.rearrange(SWAP_8));
    sum = sum.add(sum.rearrange(SWAP_4));
    sum = sum.add(sum.rearrange(SWAP_2));
    float total = sum.add(sum.rearrange(SWAP_1)).lane(0);
    return SketchKernels.unit(total);
  }

  /** An int lane holds two entries of a table, which differ in the sign of the first input. */
  private static void tabulateSpan(float[] in, int first, int end, float scale, short[] tables) {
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
      even.and(0xffff)
          .or(odd.lanewise(LSHL, 16))
          .reinterpretAsShorts()
          .intoArray(tables, HALF * table);
    }
  }

  @Override
  public void multiply(
      int[] block, int words, short[] tables, float[] units, float[] out, int offset) {
    Arrays.fill(out, offset, offset + ROWS, 0);
    for (int first = 0; first < words; first += SPAN) {
      lookUp(block, first, Math.min(words, first + SPAN), tables, units[first / SPAN], out, offset);
    }
  }

  private static void lookUp(
      int[] block, int first, int end, short[] tables, float unit, float[] out, int at) {
    ShortVector s0 = ShortVector.zero(SHORT);
    ShortVector s1 = s0;
    for (int k = first; k < end; k++) {
      IntVector x0 = IntVector.fromArray(INT, block, HALF * k);
      IntVector x1 = IntVector.fromArray(INT, block, HALF * k + LANES);
      // selectFrom wraps its indexes, so the bits can be shifted as ints, which is quicker.
      ShortVector table = ShortVector.fromArray(SHORT, tables, TABLES * k);
      s0 = s0.add(x0.reinterpretAsShorts().selectFrom(table));
      s1 = s1.add(x1.reinterpretAsShorts().selectFrom(table));
      table = ShortVector.fromArray(SHORT, tables, TABLES * k + HALF);
      s0 = s0.add(x0.lanewise(LSHR, STEP).reinterpretAsShorts().selectFrom(table));
      s1 = s1.add(x1.lanewise(LSHR, STEP).reinterpretAsShorts().selectFrom(table));
      table = ShortVector.fromArray(SHORT, tables, TABLES * k + 2 * HALF);
      s0 = s0.add(x0.lanewise(LSHR, 2 * STEP).reinterpretAsShorts().selectFrom(table));
      s1 = s1.add(x1.lanewise(LSHR, 2 * STEP).reinterpretAsShorts().selectFrom(table));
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
