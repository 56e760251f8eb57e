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
  public float dot(int[] row, int start, int length, float[] weights) {
    FloatVector even = FloatVector.zero(FLOAT);
    FloatVector odd = even;
    for (int k = 0; k < length; k += LANES) {
      int j = Integer.BYTES * (k & -PAD) + (k & (PAD - 1));
      IntVector bytes = IntVector.fromArray(INT, row, start + k);
      FloatVector x0 = (FloatVector) bytes.lanewise(LSHL, 24).lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector x1 = (FloatVector) bytes.lanewise(LSHL, 16).lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector x2 = (FloatVector) bytes.lanewise(LSHL, 8).lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector x3 = (FloatVector) bytes.lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector low = x0.mul(FloatVector.fromArray(FLOAT, weights, j));
      FloatVector high = x2.mul(FloatVector.fromArray(FLOAT, weights, j + 2 * PAD));
      even = even.add(x1.fma(FloatVector.fromArray(FLOAT, weights, j + PAD), low));
      odd = odd.add(x3.fma(FloatVector.fromArray(FLOAT, weights, j + 3 * PAD), high));
    }
    FloatVector sum = even.add(odd);
    if (LANES > 8) {
      sum = sum.add(sum.rearrange(SWAP_8));
    }
    if (LANES > 4) {
      sum = sum.add(sum.rearrange(SWAP_4));
    }
    sum = sum.add(sum.rearrange(SWAP_2));
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  @Override
  public void addTwo(float a, float b, int[] rows, int first, int second, int length, float[] sum) {
    FloatVector f = FloatVector.broadcast(FLOAT, a);
    FloatVector g = FloatVector.broadcast(FLOAT, b);
    for (int k = 0; k < length; k += LANES) {
      int j = Integer.BYTES * (k & -PAD) + (k & (PAD - 1));
      IntVector x = IntVector.fromArray(INT, rows, first + k);
      IntVector y = IntVector.fromArray(INT, rows, second + k);
      FloatVector x0 = (FloatVector) x.lanewise(LSHL, 24).lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector y0 = (FloatVector) y.lanewise(LSHL, 24).lanewise(ASHR, 24).convert(I2F, 0);
      y0.fma(g, x0.fma(f, FloatVector.fromArray(FLOAT, sum, j))).intoArray(sum, j);
      FloatVector x1 = (FloatVector) x.lanewise(LSHL, 16).lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector y1 = (FloatVector) y.lanewise(LSHL, 16).lanewise(ASHR, 24).convert(I2F, 0);
      y1.fma(g, x1.fma(f, FloatVector.fromArray(FLOAT, sum, j + PAD))).intoArray(sum, j + PAD);
      FloatVector x2 = (FloatVector) x.lanewise(LSHL, 8).lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector y2 = (FloatVector) y.lanewise(LSHL, 8).lanewise(ASHR, 24).convert(I2F, 0);
      j += 2 * PAD;
      y2.fma(g, x2.fma(f, FloatVector.fromArray(FLOAT, sum, j))).intoArray(sum, j);
      FloatVector x3 = (FloatVector) x.lanewise(ASHR, 24).convert(I2F, 0);
      FloatVector y3 = (FloatVector) y.lanewise(ASHR, 24).convert(I2F, 0);
      y3.fma(g, x3.fma(f, FloatVector.fromArray(FLOAT, sum, j + PAD))).intoArray(sum, j + PAD);
    }
  }
}
