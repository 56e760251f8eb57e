package percap.kernel;

import static percap.kernel.Kernels.PAD;

final class ScalarBytes implements ByteKernels {
  @Override
  public void multiply(int[][] rows, float[] weights, float[] sums) {
    for (int i = 0; i < ROWS; i++) {
      int[] row = rows[i];
      float sum = 0;
      for (int k = 0; k < row.length; k++) {
        for (int b = 0; b < Integer.BYTES; b++) {
          sum += (byte) (row[k] >> (Byte.SIZE * b)) * weights[entry(k, b)];
        }
      }
      sums[i] = sum;
    }
  }

  @Override
  public void add(int[][] rows, float[] factors, int count, float[] sum) {
    for (int i = 0; i < count; i++) {
      int[] row = rows[i];
      for (int k = 0; k < row.length; k++) {
        for (int b = 0; b < Integer.BYTES; b++) {
          sum[entry(k, b)] += factors[i] * (byte) (row[k] >> (Byte.SIZE * b));
        }
      }
    }
  }

  private static int entry(int k, int b) {
    return k / PAD * GROUP + PAD * b + k % PAD;
  }
}
