package percap.internal.kernel;

import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static percap.internal.kernel.Species.FLOAT;
import static percap.internal.kernel.Species.INT;
import static percap.internal.kernel.Species.SWAP_1;
import static percap.internal.kernel.Species.SWAP_2;
import static percap.internal.kernel.Species.SWAP_4;
import static percap.internal.kernel.Species.SWAP_8;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** Bytes are cut out of int lanes, since four bytes alone make no vector at 128 bits. */
final class VectorBytes implements ByteKernels {
  private static final int LANES = FLOAT.length();

  /** The middle bytes are masked where they stand, and these undo their place values. */
  private static final float SECOND = 0x1p-8f;

  private static final float THIRD = 0x1p-16f;

  @Override
  public void multiply(int[][] rows, float[] weights, float[] sums) {
    int[] row0 = rows[0];
    int[] row1 = rows[1];
    int[] row2 = rows[2];
    int[] row3 = rows[3];
    int[] row4 = rows[4];
    int[] row5 = rows[5];
    int[] row6 = rows[6];
    int[] row7 = rows[7];
    FloatVector s0 = FloatVector.zero(FLOAT);
    FloatVector s1 = s0;
    FloatVector s2 = s0;
    FloatVector s3 = s0;
    FloatVector s4 = s0;
    FloatVector s5 = s0;
    FloatVector s6 = s0;
    FloatVector s7 = s0;
    FloatVector total = s0;
    // Written out, since the JIT leaves a loop over the bytes rolled, at two thirds of the speed.
    for (int k = 0, length = row0.length; k < length; k += LANES) {
      FloatVector w0 = FloatVector.fromArray(FLOAT, weights, k);
      FloatVector w1 = FloatVector.fromArray(FLOAT, weights, k + length);
      FloatVector w2 = FloatVector.fromArray(FLOAT, weights, k + 2 * length);
      FloatVector w3 = FloatVector.fromArray(FLOAT, weights, k + 3 * length);
      total = total.add(w0.add(w1).add(w2.add(w3)));
      w1 = w1.mul(SECOND);
      w2 = w2.mul(THIRD);
      IntVector x = IntVector.fromArray(INT, row0, k);
      s0 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s0);
      s0 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s0);
      s0 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s0);
      s0 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s0);
      x = IntVector.fromArray(INT, row1, k);
      s1 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s1);
      s1 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s1);
      s1 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s1);
      s1 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s1);
      x = IntVector.fromArray(INT, row2, k);
      s2 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s2);
      s2 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s2);
      s2 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s2);
      s2 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s2);
      x = IntVector.fromArray(INT, row3, k);
      s3 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s3);
      s3 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s3);
      s3 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s3);
      s3 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s3);
      x = IntVector.fromArray(INT, row4, k);
      s4 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s4);
      s4 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s4);
      s4 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s4);
      s4 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s4);
      x = IntVector.fromArray(INT, row5, k);
      s5 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s5);
      s5 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s5);
      s5 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s5);
      s5 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s5);
      x = IntVector.fromArray(INT, row6, k);
      s6 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s6);
      s6 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s6);
      s6 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s6);
      s6 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s6);
      x = IntVector.fromArray(INT, row7, k);
      s7 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(w0, s7);
      s7 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(w1, s7);
      s7 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(w2, s7);
      s7 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(w3, s7);
    }
    total = total.mul(ZERO);
    s0.sub(total).intoArray(sums, 0);
    s1.sub(total).intoArray(sums, LANES);
    s2.sub(total).intoArray(sums, 2 * LANES);
    s3.sub(total).intoArray(sums, 3 * LANES);
    s4.sub(total).intoArray(sums, 4 * LANES);
    s5.sub(total).intoArray(sums, 5 * LANES);
    s6.sub(total).intoArray(sums, 6 * LANES);
    s7.sub(total).intoArray(sums, 7 * LANES);
    addLanes(sums);
  }

  private static void addLanes(float[] sums) {
    for (int i = 0; i < ROWS; i++) {
      FloatVector sum = FloatVector.fromArray(FLOAT, sums, i * LANES);
      if (LANES > 8) {
        sum = sum.add(sum.rearrange(SWAP_8));
      }
      if (LANES > 4) {
        sum = sum.add(sum.rearrange(SWAP_4));
      }
      sum = sum.add(sum.rearrange(SWAP_2));
      sums[i] = sum.add(sum.rearrange(SWAP_1)).lane(0);
    }
  }

  @Override
  public void add(int[][] rows, float[] factors, int count, float[] sum) {
    float total = 0;
    for (int i = 0; i < count; i++) {
      total += factors[i];
    }
    // Each group sheds its offset before it joins the sum, which would otherwise lose digits.
    FloatVector offset = FloatVector.broadcast(FLOAT, -ZERO * total);
    for (int k = 0, length = rows[0].length; k < length; k += LANES) {
      FloatVector s0 = offset;
      FloatVector s1 = offset.mul(1 / SECOND);
      FloatVector s2 = offset.mul(1 / THIRD);
      FloatVector s3 = offset;
      for (int i = 0; i < count; i++) {
        IntVector x = IntVector.fromArray(INT, rows[i], k);
        FloatVector factor = FloatVector.broadcast(FLOAT, factors[i]);
        s0 = ((FloatVector) x.and(0xff).convert(I2F, 0)).fma(factor, s0);
        s1 = ((FloatVector) x.and(0xff00).convert(I2F, 0)).fma(factor, s1);
        s2 = ((FloatVector) x.and(0xff0000).convert(I2F, 0)).fma(factor, s2);
        s3 = ((FloatVector) x.lanewise(LSHR, 24).convert(I2F, 0)).fma(factor, s3);
      }
      s0.add(FloatVector.fromArray(FLOAT, sum, k)).intoArray(sum, k);
      int j = k + length;
      s1.mul(SECOND).add(FloatVector.fromArray(FLOAT, sum, j)).intoArray(sum, j);
      j += length;
      s2.mul(THIRD).add(FloatVector.fromArray(FLOAT, sum, j)).intoArray(sum, j);
      j += length;
      s3.add(FloatVector.fromArray(FLOAT, sum, j)).intoArray(sum, j);
    }
  }
}
