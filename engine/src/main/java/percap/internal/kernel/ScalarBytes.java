package percap.internal.kernel;

final class ScalarBytes implements ByteKernels {
  @Override
  public void multiply(int[][] rows, float[] weights, float[] sums) {
    for (int i = 0; i < ROWS; i++) {
      int[] row = rows[i];
      float sum = 0;
      for (int k = 0; k < row.length; k++) {
        for (int b = 0; b < Integer.BYTES; b++) {
          sum += ByteKernels.entry(row[k], b) * weights[b * row.length + k];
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
          sum[b * row.length + k] += factors[i] * ByteKernels.entry(row[k], b);
        }
      }
    }
  }
}
