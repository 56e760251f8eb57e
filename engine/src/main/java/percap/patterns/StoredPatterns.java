package percap.patterns;

import percap.internal.matrix.PatternMatrix;
import percap.internal.matrix.PatternsHandle;

/** {@link Patterns} as a handle for their storage. */
record StoredPatterns(PatternMatrix matrix) implements Patterns, PatternsHandle {
  @Override
  public PatternsHandle around(PatternMatrix other) {
    return new StoredPatterns(other);
  }

  @Override
  public int count() {
    return matrix.count();
  }

  @Override
  public int dimension() {
    return matrix.dimension();
  }

  @Override
  public int label(int pattern) {
    return matrix.label(pattern);
  }

  @Override
  public void row(int pattern, double[] out) {
    matrix.row(pattern, out);
  }

  @Override
  public String toString() {
    return "Patterns[count=" + count() + ", dimension=" + dimension() + "]";
  }
}
