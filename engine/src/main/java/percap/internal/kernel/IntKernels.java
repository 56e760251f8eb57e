package percap.internal.kernel;

/** Kernels on ints, for the perceptron rule. */
public interface IntKernels {
  /**
   * Adds two signed 16-bit numbers from each entry of {@code packed}, whose length n is a multiple
   * of 16: the low half of entry j to {@code sums[j]}, and the high half to {@code sums[n + j]}.
   */
  void addHalves(int[] packed, int[] sums);

  /** The first index from {@code from} whose value is at most the level; or else {@code to}. */
  int firstAtMost(int[] values, int from, int to, int level);
}
