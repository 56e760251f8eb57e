package percap.study;

import java.util.concurrent.ForkJoinPool;

/** An experiment that samples instances, and gives an estimate of type E. */
public interface Measurable<E> {
  /**
   * Settles the experiment without running it.
   *
   * @throws percap.ensemble.BadParameter if it is impossible
   */
  Plan<E> plan();

  /** Measures on all cores. */
  default E measure() {
    try (ForkJoinPool pool = new ForkJoinPool()) {
      return measure(pool);
    }
  }

  /**
   * Measures on this pool. Interrupting the thread ends it with a {@code CancellationException}.
   */
  default E measure(ForkJoinPool pool) {
    return plan().run(pool);
  }
}
