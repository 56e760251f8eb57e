package percap.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static percap.kernel.Kernels.PAD;
import static percap.kernel.Species.FLOAT;
import static percap.kernel.Species.INT;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShuffle;

/** Bytes are cut out of int lanes, since four bytes alone make no vector at 128 bits. */
final class VectorBytes implements ByteKernels {
  private static final int LANES = FLOAT.length();
  private static final VectorShuffle<Float> SWAP_1 = Species.swap(FLOAT, 1);
  private static final VectorShuffle<Float> SWAP_2 = Species.swap(FLOAT, 2);
  private static final VectorShuffle<Float> SWAP_4 = Species.swap(FLOAT, 4);
  private static final VectorShuffle<Float> SWAP_8 = Species.swap(FLOAT, 8);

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
    for (int k = 0; k < row0.length; k += LANES) {
      int j = Integer.BYTES * (k & -PAD) + (k & (PAD - 1));
      IntVector x0 = IntVector.fromArray(INT, row0, k);
      IntVector x1 = IntVector.fromArray(INT, row1, k);
      IntVector x2 = IntVector.fromArray(INT, row2, k);
      IntVector x3 = IntVector.fromArray(INT, row3, k);
      IntVector x4 = IntVector.fromArray(INT, row4, k);
      IntVector x5 = IntVector.fromArray(INT, row5, k);
      IntVector x6 = IntVector.fromArray(INT, row6, k);
      IntVector x7 = IntVector.fromArray(INT, row7, k);
      for (int b = 0; b < Integer.BYTES; b++) {
        int up = 24 - Byte.SIZE * b;
        FloatVector part = FloatVector.fromArray(FLOAT, weights, j + b * PAD);
        s0 = ((FloatVector) x0.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s0);
        s1 = ((FloatVector) x1.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s1);
        s2 = ((FloatVector) x2.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s2);
        s3 = ((FloatVector) x3.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s3);
        s4 = ((FloatVector) x4.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s4);
        s5 = ((FloatVector) x5.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s5);
        s6 = ((FloatVector) x6.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s6);
        s7 = ((FloatVector) x7.lanewise(LSHL, up).lanewise(ASHR, 24).convert(I2F, 0)).fma(part, s7);
      }
    }
    s0.intoArray(sums, 0);
    s1.intoArray(sums, LANES);
    s2.intoArray(sums, 2 * LANES);
    s3.intoArray(sums, 3 * LANES);
    s4.intoArray(sums, 4 * LANES);
    s5.intoArray(sums, 5 * LANES);
    s6.intoArray(sums, 6 * LANES);
    s7.intoArray(sums, 7 * LANES);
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
    for (int k = 0, length = rows[0].length; k < length; k += LANES) {
      int j = Integer.BYTES * (k & -PAD) + (k & (PAD - 1));
      FloatVector s0 = FloatVector.fromArray(FLOAT, sum, j);
      FloatVector s1 = FloatVector.fromArray(FLOAT, sum, j + PAD);
      FloatVector s2 = FloatVector.fromArray(FLOAT, sum, j + 2 * PAD);
      FloatVector s3 = FloatVector.fromArray(FLOAT, sum, j + 3 * PAD);
      for (int i = 0; i < count; i++) {
        IntVector x = IntVector.fromArray(INT, rows[i], k);
        FloatVector factor = FloatVector.broadcast(FLOAT, factors[i]);
        s0 =
            ((FloatVector) x.lanewise(LSHL, 24).lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, s0);
        s1 =
            ((FloatVector) x.lanewise(LSHL, 16).lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, s1);
        s2 = ((FloatVector) x.lanewise(LSHL, 8).lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, s2);
        s3 = ((FloatVector) x.lanewise(ASHR, 24).convert(I2F, 0)).fma(factor, s3);
      }
      s0.intoArray(sum, j);
      s1.intoArray(sum, j + PAD);
      s2.intoArray(sum, j + 2 * PAD);
      s3.intoArray(sum, j + 3 * PAD);
    }
  }
}
