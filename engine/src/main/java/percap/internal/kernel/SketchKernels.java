package percap.internal.kernel;

/**
 * A product with a matrix of +-1 that is right to about 0.1%. Its sums have 16 bits, so a vector
 * holds twice the lanes and tables of twice the size that {@link BitKernels} has. That pays only
 * with 16 float lanes; narrower back ends have the scalar twin, which is far slower.
 *
 * <p>A <i>block</i> is 64 rows. A <i>word</i> holds 15 entries of a row, with a set bit for -1.
 * Entry {@code 32 k + i} of a block has word k of row i in its low half, and that of row {@code 32
 * + i} in its high one.
 */
public interface SketchKernels {
  int ROWS = 64;
  int HALF = ROWS / 2;

  /** The columns in a word. */
  int BITS = 15;

  /** The words in a <i>span</i>, whose inputs are rounded on one scale. */
  int SPAN = 16;

  /** Room for the tables of a word. */
  int TABLES = 3 * HALF;

  /** A power of two in which magnitudes of this total stay below 2^15, for all their rounding. */
  static float unit(float total) {
    return Math.scalb(1f, Math.max(-100, Math.getExponent(1.01f * total)) + 2 - Short.SIZE);
  }

  /**
   * Prepares the inputs of so many words for {@link #multiply}.
   *
   * @param in zero from its last input to the end of that span
   * @param units gets, for each span, what its tables count in
   */
  void tabulate(float[] in, int words, short[] tables, float[] units);

  /** Sets the 64 entries from {@code out[offset]} to a block's first words times the inputs. */
  void multiply(int[] block, int words, short[] tables, float[] units, float[] out, int offset);
}
