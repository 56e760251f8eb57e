package percap.internal.kernel;

/**
 * Kernels on doubles. A <i>panel</i> is a matrix of 16 columns, stored row after row, and a
 * <i>tile</i> is a panel of 16 rows.
 */
public interface DoubleKernels {
  /** Entries in a tile. */
  int TILE = Kernels.PAD * Kernels.PAD;

  /** So many rows of eight panels fit in the second-level cache. */
  int SLAB = 288;

  /** The scalar product over {@code padded(length)} entries. */
  double dot(double[] x, double[] y, int length);

  /** Adds {@code a x} to {@code y} over {@code padded(length)} entries. */
  void addScaled(double a, double[] x, double[] y, int length);

  /** As {@link IntKernels#firstAtMost}. */
  int firstAtMost(double[] values, int from, int to, double level);

  /** Subtracts {@code a' b}, over the panels' rows {@code from} up to {@code to}, from a tile. */
  void subtractProduct(double[] a, double[] b, int from, int to, double[] tile);

  /** Subtracts {@code factors[k]} times row k from the 16 entries at {@code out[offset]}. */
  void subtractRows(double[] panel, int from, int to, double[] factors, double[] out, int offset);

  /** Subtracts from {@code out[k]} row k times the 16 entries at {@code factors[offset]}. */
  void subtractColumns(
      double[] panel, int from, int to, double[] factors, int offset, double[] out);

  /**
   * The first i from {@code from} at which {@code signs[i] (a[i] - levels[i] + 2 u b[i])} is at
   * most {@code u^2 |a[i] + levels[i]|}, or {@code to} if there is none.
   */
  int firstNear(
      double[] a, double[] b, double[] levels, double[] signs, int from, int to, double u);

  /**
   * Sets a to {@code m[0] a + m[1] b}, and at once b to {@code m[2] a + m[3] b + m[4] x}. The
   * arrays have one padded length.
   */
  void turn(double[] m, double[] a, double[] b, double[] x);
}
