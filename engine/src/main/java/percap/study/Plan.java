package percap.study;

import java.util.List;
import java.util.concurrent.ForkJoinPool;

/** An experiment with every default settled, and what running it would take. */
public interface Plan<E> {
  /** The most memory that one instance holds at once. */
  long instanceBytes();

  /** The time of the whole experiment on one core. It is a model, and good to a small factor. */
  double coreSeconds();

  /** Caveats that are known beforehand, such as parameters that were rounded. */
  List<String> notes();

  /** Runs it to the end. Interrupting this thread ends it with a {@code CancellationException}. */
  E run(ForkJoinPool pool);
}
