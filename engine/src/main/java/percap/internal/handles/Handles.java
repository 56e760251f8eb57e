package percap.internal.handles;

import percap.internal.matrix.PatternMatrix;
import percap.internal.matrix.PatternsHandle;
import percap.internal.samples.SampleMatrix;
import percap.internal.samples.SamplesHandle;
import percap.patterns.Patterns;
import percap.patterns.Samples;

/**
 * Goes between the documented {@link Patterns} and {@link Samples} and their storage. Both are
 * sealed, so the casts cannot fail.
 */
public final class Handles {
  /** The class of handles is hidden, so new ones are asked of one that exists. */
  private static final class Prototype {
    static final PatternsHandle HANDLE =
        (PatternsHandle) Patterns.of(new double[][] {{1}}, new int[] {1});
  }

  private Handles() {}

  public static PatternMatrix open(Patterns patterns) {
    return ((PatternsHandle) patterns).matrix();
  }

  public static SampleMatrix open(Samples samples) {
    return ((SamplesHandle) samples).matrix();
  }

  /** Shares the storage, and copies nothing. */
  public static Patterns wrap(PatternMatrix matrix) {
    return (Patterns) Prototype.HANDLE.around(matrix);
  }

  /** Some of these patterns, in this order, packed anew. */
  public static Patterns select(Patterns patterns, int[] chosen) {
    return wrap(SampleMatrix.select(open(patterns), chosen));
  }
}
