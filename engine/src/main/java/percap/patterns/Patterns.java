package percap.patterns;

/**
 * An immutable list of labelled patterns. Each is held <i>folded</i>: as its input times its label,
 * so that a weight vector classifies it rightly when their scalar product, the field, is positive.
 */
public sealed interface Patterns permits StoredPatterns {
  /**
   * Copies the rows without loss. {@link Samples} takes buffers too, and can be labelled many
   * times.
   *
   * @param rows at least one row; all of one length, with entries of magnitude up to 1e100
   * @param labels +1 or -1 for each row
   */
  static Patterns of(double[][] rows, int[] labels) {
    return Samples.of(rows).labelled(labels);
  }

  /** The number of patterns. */
  int count();

  /** The number of inputs, N. */
  int dimension();

  /** +1 or -1. */
  int label(int pattern);

  /** Writes a folded pattern, exactly, to the first N entries of {@code out}. */
  void row(int pattern, double[] out);
}
