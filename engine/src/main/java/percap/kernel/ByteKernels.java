package percap.kernel;

/**
 * Kernels on rows of signed bytes, four to an int. Byte b of {@code row[16 k + lane]} is entry
 * {@code 64 k + 16 b + lane}, so that shifts alone line the entries up with a vector of floats.
 * Those vectors have four floats for each int of a row.
 */
public interface ByteKernels {
  /** The entries in 16 ints. */
  int GROUP = Integer.BYTES * Kernels.PAD;

  /** The row of {@code length} ints from {@code start}, times the weights. */
  float dot(int[] row, int start, int length, float[] weights);

  /**
   * Adds {@code a} times the row at {@code first} and {@code b} times that at {@code second} to
   * {@code sum}.
   */
  void addTwo(float a, float b, int[] rows, int first, int second, int length, float[] sum);
}
