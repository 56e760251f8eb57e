package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import percap.internal.records.Outcome;
import percap.internal.records.Task;

/** The outcomes that pass through a campaign: those handed in, and those yet to be handed out. */
final class OutcomeStore {
  private final Map<Task, Outcome> known = new ConcurrentHashMap<>();
  private final Queue<List<Outcome>> fresh = new ConcurrentLinkedQueue<>();

  /** The first outcome of a task stands. */
  void learn(Outcome outcome) {
    known.putIfAbsent(outcome.task(), outcome);
  }

  @Nullable Outcome find(Task task) {
    return known.get(task.key());
  }

  void forget(Task task) {
    known.remove(task);
  }

  void announce(List<Outcome> outcomes) {
    fresh.add(outcomes);
  }

  /** Those announced since the last call. */
  List<Outcome> takeFresh() {
    List<Outcome> taken = new ArrayList<>();
    for (List<Outcome> next = fresh.poll(); next != null; next = fresh.poll()) {
      taken.addAll(next);
    }
    return taken;
  }
}
