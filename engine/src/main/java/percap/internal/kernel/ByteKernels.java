package percap.internal.kernel;

/**
 * Kernels on rows of bytes, four to an int. Byte b of {@code row[k]}, unsigned and less {@link
 * #ZERO}, is entry {@code b * row.length + k}; so masks alone line the entries up with a vector of
 * floats. Those vectors have four floats for each int of a row.
 */
public interface ByteKernels {
  /** The byte that stands for 0. */
  int ZERO = 128;

  /** The entries in 16 ints. */
  int GROUP = Integer.BYTES * Kernels.PAD;

  /** Rows that are read in step. Memory is slow to start each, so it must start many at once. */
  int ROWS = 8;

  /** The entry that byte b of a word stands for. */
  static int entry(int word, int b) {
    return ((word >>> (Byte.SIZE * b)) & 0xff) - ZERO;
  }

  /**
   * Sets {@code sums[i]} to row i times the weights, for {@link #ROWS} rows in step. {@code sums}
   * has room for 16 floats a row.
   */
  void multiply(int[][] rows, float[] weights, float[] sums);

  /** Adds the first {@code count} rows, each times its factor, to {@code sum}, in step. */
  void add(int[][] rows, float[] factors, int count, float[] sum);
}
