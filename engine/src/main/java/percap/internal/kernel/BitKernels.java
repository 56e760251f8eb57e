package percap.internal.kernel;

/** Kernels on matrices of +-1, stored a bit an entry with a set bit for -1. */
public interface BitKernels {
  /** Floats of scratch space that {@link #multiply} needs. */
  int SCRATCH = 8 * Kernels.PAD;

  /**
   * Sets {@code out[from + i]}, up to {@code padded(to)}, to the sum over j below {@code inputs} of
   * {@code in[j]}, negated where bit {@code j % 32} of {@code words[j / 32 * stride + i]} is set.
   *
   * @param in from {@link Kernels#floats}, and zero for 32 entries past {@code inputs}
   * @param from a multiple of 16
   */
  void multiply(
      int[] words,
      int stride,
      float[] in,
      int inputs,
      float[] out,
      int from,
      int to,
      float[] scratch);

  /**
   * Sets {@code out[16 i + j]} to the Hamming distance between row i of {@code a} and row j of
   * {@code b}. Each holds 16 rows, with word k of row i at {@code 16 k + i}.
   */
  void distances(int[] a, int[] b, int[] out);
}
