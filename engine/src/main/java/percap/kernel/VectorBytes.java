package percap.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static percap.kernel.Kernels.PAD;
import static percap.kernel.Species.FLOAT;
import static percap.kernel.Species.INT;

import java.util.Arrays;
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
  public void multiply(int[][] rows, int count, float[] weights, float[] sums) {
    Arrays.fill(sums, 0, count * LANES, 0);
    for (int k = 0, length = rows[0].length; k < length; k += LANES) {
      int j = Integer.BYTES * (k & -PAD) + (k & (PAD - 1));
      FloatVector w0 = FloatVector.fromArray(FLOAT, weights, j);
      FloatVector w1 = FloatVector.fromArray(FLOAT, weights, j + PAD);
      FloatVector w2 = FloatVector.fromArray(FLOAT, weights, j + 2 * PAD);
      FloatVector w3 = FloatVector.fromArray(FLOAT, weights, j + 3 * PAD);
      for (int i = 0; i < count; i++) {
        IntVector x = IntVector.fromArray(INT, rows[i], k);
        FloatVector sum = FloatVector.fromArray(FLOAT, sums, i * LANES);
        sum = ((FloatVector) x.lanewise(LSHL, 24).lanewise(ASHR, 24).convert(I2F, 0)).fma(w0, sum);
        sum = ((FloatVector) x.lanewise(LSHL, 16).lanewise(ASHR, 24).convert(I2F, 0)).fma(w1, sum);
        sum = ((FloatVector) x.lanewise(LSHL, 8).lanewise(ASHR, 24).convert(I2F, 0)).fma(w2, sum);
        sum = ((FloatVector) x.lanewise(ASHR, 24).convert(I2F, 0)).fma(w3, sum);
        sum.intoArray(sums, i * LANES);
      }
    }
    addLanes(sums, count);
  }

  private static void addLanes(float[] sums, int count) {
    for (int i = 0; i < count; i++) {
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
