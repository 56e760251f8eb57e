package percap.internal.matrix;

/**
 * Folded patterns in one of the storages: what the documented {@code Patterns} is a handle for, and
 * what solvers are written in. It is immutable.
 */
public interface PatternMatrix {
  /** The memory that so many patterns take, as bits or else as floats. */
  static long bytes(long count, int dimension, boolean binary) {
    return binary ? count * (dimension + 40) / Byte.SIZE : Float.BYTES * count * (dimension + 24);
  }

  int count();

  /** The number of inputs, N. */
  int dimension();

  /** +1 or -1. */
  int label(int pattern);

  /**
   * The share of the margin and of the bias that a pattern gets. It is 1, unless a search has
   * shortened the pattern by this factor.
   */
  default double level(int pattern) {
    return 1;
  }

  /** The root mean square of the patterns' lengths. */
  double length();

  /** Writes a folded pattern, exactly, to the first N entries of {@code out}. */
  default void row(int pattern, double[] out) {
    slice(pattern, 0, dimension(), out);
  }

  /** Writes its entries from {@code from}, a multiple of 32, up to {@code to}, from out[0] on. */
  void slice(int pattern, int from, int to, double[] out);

  /** Fast linear algebra on these patterns, for the solvers. */
  Products products();
}
