package percap.kernel;

/**
 * Kernels on rows of signed bytes, four to an int. Byte b of {@code row[16 k + lane]} is entry
 * {@code 64 k + 16 b + lane}, so that shifts alone line the entries up with a vector of floats.
 * Those vectors have four floats for each int of a row.
 */
public interface ByteKernels {
  /** The entries in 16 ints. */
  int GROUP = Integer.BYTES * Kernels.PAD;

  /**
   * Sets {@code out}, at each row that is numbered in {@code four}, to that row times the weights.
   */
  void multiplyFour(int[][] rows, int[] four, float[] weights, float[] out);

  /** Adds the first {@code count} rows, each times its factor, to {@code sum}, in step. */
  void add(int[][] rows, float[] factors, int count, float[] sum);
}
