package percap.internal.work;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * What one search is doing. The search writes it, and any thread may read it.
 *
 * <p>Internal code passes a monitor along. The documented calls take none: they use the {@link
 * #current} one, which whoever runs them binds with {@link #call}.
 */
public final class SearchMonitor {
  /** The stages of a search, which may come round more than once. */
  public enum Stage {
    STARTING,
    DRAWING,
    RANKING,
    AIMING,
    FACTORING,
    PIVOTING,
    SEPARATING,
    REFUTING,
    WHITENING,
    TRAINING,
    ENUMERATING,
    SAMPLING,
    CHECKING
  }

  private static final ScopedValue<Optional<SearchMonitor>> BOUND = ScopedValue.newInstance();

  private final BooleanSupplier cancelled;
  private volatile Stage stage = Stage.STARTING;
  private volatile int steps;

  /** From the outermost search to the innermost. */
  private final List<Watch> watches = new ArrayList<>();

  private double spent;

  /** A listener for degeneracy, and the work after which it is run anyway. */
  private record Watch(Runnable listener, double deadline) {}

  /** The search ends with a {@link CancellationException} soon after it is {@code cancelled}. */
  public SearchMonitor(BooleanSupplier cancelled) {
    this.cancelled = cancelled;
  }

  /** One that nobody watches or cancels. */
  public static SearchMonitor unwatched() {
    return new SearchMonitor(() -> false);
  }

  /** The one that is bound on this thread, or else a new one that nobody watches. */
  public static SearchMonitor current() {
    return BOUND.orElse(Optional.empty()).orElseGet(SearchMonitor::unwatched);
  }

  /** Runs a search on this thread, with this monitor as the {@link #current} one. */
  public <R> R call(Supplier<R> search) {
    return ScopedValue.where(BOUND, Optional.of(this)).call(search::get);
  }

  /** Runs work that may belong to others, with no monitor bound. */
  static void unbound(Runnable work) {
    ScopedValue.where(BOUND, Optional.empty()).run(work);
  }

  public void enter(Stage next) {
    stage = next;
    reach(0);
  }

  public void step() {
    reach(steps + 1);
  }

  /** Says that columns seem nearly dependent, just before the search turns slow over that. */
  public void meetDegeneracy() {
    for (int k = 0; k < watches.size(); k++) {
      alert(k);
    }
  }

  /**
   * Runs a search with a listener, which may end it by throwing. The listener runs at most once:
   * when the search meets degeneracy, or when it has {@link #spend spent} its patience.
   */
  public <R> R watching(Runnable listener, double patienceNanos, Supplier<R> search) {
    watches.add(new Watch(listener, spent + patienceNanos));
    try {
      return search.get();
    } finally {
      watches.removeLast();
    }
  }

  /** Counts work by its expected time, so that the course of a search depends on no clock. */
  public void spend(double nanos) {
    spent += nanos;
    for (int k = 0; k < watches.size(); k++) {
      if (spent > watches.get(k).deadline) {
        alert(k);
      }
    }
  }

  /** The listener may search too, and that is no work of the searches within its own. */
  private void alert(int watch) {
    Runnable listener = watches.set(watch, new Watch(() -> {}, Double.POSITIVE_INFINITY)).listener;
    List<Watch> inner = watches.subList(watch + 1, watches.size());
    List<Watch> paused = List.copyOf(inner);
    inner.clear();
    try {
      listener.run();
    } finally {
      watches.addAll(paused);
    }
  }

  private void reach(int step) {
    steps = step;
    endIfCancelled();
  }

  /** Unlike the steps, this is open to all the threads of a search at once. */
  public void endIfCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException("the result is no longer wanted");
    }
  }

  /** As in {@code refuting, step 120}. */
  @Override
  public String toString() {
    int step = steps;
    return stage.name().toLowerCase(Locale.ROOT) + (step > 0 ? ", step " + step : "");
  }
}
