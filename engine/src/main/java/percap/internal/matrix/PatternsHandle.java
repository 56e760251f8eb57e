package percap.internal.matrix;

/**
 * The other face of the documented {@code Patterns}. Its one implementation is hidden and has both,
 * so that no documented signature mentions the storage.
 */
public interface PatternsHandle {
  PatternMatrix matrix();

  /** A handle of this class for another matrix. */
  PatternsHandle around(PatternMatrix other);
}
