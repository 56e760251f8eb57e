package percap.kernel;

/**
 * A product with a matrix of +-1 that is right to about 0.1%. Its sums have 16 bits, so a vector
 * holds twice the lanes and tables of twice the size that {@link BitKernels} has. That pays only
 * with 16 float lanes; narrower back ends have the scalar twin, which is far slower.
 *
 * <p>A <i>block</i> is 64 rows. Its entry {@code 32 k + i} holds, with a set bit for -1, the 15
 * columns from {@code 15 k} on: of row i in its low half, and of row {@code 32 + i} in its high one.
 */
public interface RoughKernels {
  int ROWS = 64;
  int HALF = ROWS / 2;

  /** The columns in a word. */
  int BITS = 15;

  /** The words in a <i>span</i>, whose inputs are rounded on one scale. */
  int SPAN = 16;

  /** Ints of room for the tables of a word. */
  int TABLES = 3 * Kernels.PAD;

  /**
   * Prepares the inputs of so many words for {@link #multiply}.
   *
   * @param in zero from its last input to the end of that span
   * @param units gets, for each span, what its tables count in
   */
  void tabulate(float[] in, int words, int[] tables, float[] units);

  /** Sets the 64 entries from {@code out[offset]} to a block's first words times the inputs. */
  void multiply(int[] block, int words, int[] tables, float[] units, float[] out, int offset);
}
