package percap.internal.matrix;

/** Collects a fixed number of patterns. Threads may set different patterns at the same time. */
public interface PatternBuilder {
  /** Copies an input, before folding, and its +-1 label. */
  void set(int pattern, double[] input, int label);

  /** Hands over the storage: the builder must not be used afterwards. */
  PatternMatrix build();
}
