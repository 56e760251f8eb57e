package percap.internal.kernel;

/**
 * Kernels on sets of one size, a bit an element. Each set takes {@code words} ints of a table, a
 * multiple of 16, and is named by where it starts.
 */
public interface BitSetKernels {
  /** Sets that {@link #tally} adds at a time, which is also the values that three planes hold. */
  int GROUP = 8;

  int FEWEST_PLANES = 5;

  /** The planes that counts up to {@code most} take. */
  static int planes(int most) {
    return Math.max(FEWEST_PLANES, Integer.SIZE - Integer.numberOfLeadingZeros(most));
  }

  /** Writes the intersection of sets that are as long as {@code out}, and returns its size. */
  int intersect(int[] table, int[] starts, int[] out);

  /**
   * Counts for each element the sets that hold it. Bit b of the counts is written as a set, the
   * <i>plane</i> at {@code b * words}; bits beyond the array's planes are lost.
   *
   * @param starts a multiple of {@link #GROUP} sets
   * @param planes at least {@link #FEWEST_PLANES}
   */
  void tally(int[] table, int[] starts, int words, int[] planes);

  /**
   * Adds to each {@code histogram[c]} the number of elements whose count in the planes is c.
   *
   * @param histogram a multiple of {@link #GROUP} entries, and no more than the planes tell apart
   */
  void histogram(int[] planes, int words, long[] histogram);
}
