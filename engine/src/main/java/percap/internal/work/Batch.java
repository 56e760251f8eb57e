package percap.internal.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbered tasks that may be computed in any order, and whose results are consumed in order. So
 * what is concluded from them never depends on timing. Only {@link #compute} and {@link #keep} run
 * concurrently.
 */
public interface Batch<R> {
  /** The most tasks that may be needed; at least 1. */
  int size();

  /** How many results were accepted before the batch was run; they are not computed again. */
  default int accepted() {
    return 0;
  }

  /** The memory that one task needs. */
  long bytes();

  R compute(int task);

  /** Sees results as soon as they are computed, in any order. */
  default void keep(List<R> results) {}

  /** Takes the next result, and says whether more are wanted. */
  boolean accept(R result);

  /** Called once, after the last result: the batch that follows from this one, if any. */
  @Nullable Batch<?> finish();
}
