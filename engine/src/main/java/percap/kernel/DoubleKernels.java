package percap.kernel;

/**
 * Kernels on doubles. A <i>panel</i> is a matrix of 16 columns, stored row after row, and a
 * <i>tile</i> is a panel of 16 rows.
 */
public interface DoubleKernels {
  /** Entries in a tile. */
  int TILE = Kernels.PAD * Kernels.PAD;

  /** The scalar product over {@code padded(length)} entries. */
  double dot(double[] x, double[] y, int length);

  /** Adds {@code a x} to {@code y} over {@code padded(length)} entries. */
  void addScaled(double a, double[] x, double[] y, int length);

  /**
   * Adds {@code a x x'} to the rows from {@code from}, a multiple of 16, up to {@code to} of a
   * lower triangle whose row i has {@code padded(i + 1)} entries. Those past the diagonal change
   * too, as may the rows up to {@code padded(to)}.
   */
  void addOuter(double a, double[] x, double[][] triangle, int from, int to);

  /** As {@link IntKernels#firstAtMost}. */
  int firstAtMost(double[] values, int from, int to, double level);

  /** Subtracts {@code a' b}, over the panels' rows {@code from} up to {@code to}, from a tile. */
  void subtractProduct(double[] a, double[] b, int from, int to, double[] tile);

  /** Subtracts {@code factors[k]} times row k from the 16 entries at {@code out[offset]}. */
  void subtractRows(double[] panel, int from, int to, double[] factors, double[] out, int offset);

  /** Subtracts from {@code out[k]} row k times the 16 entries at {@code factors[offset]}. */
  void subtractColumns(
      double[] panel, int from, int to, double[] factors, int offset, double[] out);
}
