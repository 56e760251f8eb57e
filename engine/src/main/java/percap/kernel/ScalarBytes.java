package percap.kernel;

import static percap.kernel.Kernels.PAD;

final class ScalarBytes implements ByteKernels {
  @Override
  public float dot(int[] row, int start, int length, float[] weights) {
    float sum = 0;
    for (int k = 0; k < length; k++) {
      for (int b = 0; b < Integer.BYTES; b++) {
        sum += (byte) (row[start + k] >> (Byte.SIZE * b)) * weights[entry(k, b)];
      }
    }
    return sum;
  }

  @Override
  public void addTwo(float a, float b, int[] rows, int first, int second, int length, float[] sum) {
    for (int k = 0; k < length; k++) {
      for (int at = 0; at < Integer.BYTES; at++) {
        int shift = Byte.SIZE * at;
        sum[entry(k, at)] +=
            a * (byte) (rows[first + k] >> shift) + b * (byte) (rows[second + k] >> shift);
      }
    }
  }

  private static int entry(int k, int b) {
    return k / PAD * GROUP + PAD * b + k % PAD;
  }
}
