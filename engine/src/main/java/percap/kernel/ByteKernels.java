package percap.kernel;

/**
 * Kernels on rows of signed bytes, four to an int. Byte b of {@code row[16 k + lane]} is entry
 * {@code 64 k + 16 b + lane}, so that shifts alone line the entries up with a vector of floats.
 * Those vectors have four floats for each int of a row.
 */
public interface ByteKernels {
  /** The entries in 16 ints. */
  int GROUP = Integer.BYTES * Kernels.PAD;

  float dot(int[] row, float[] weights);

  /** Adds {@code a} times one row and {@code b} times another to {@code sum}. */
  void addTwo(float a, int[] first, float b, int[] second, float[] sum);
}
