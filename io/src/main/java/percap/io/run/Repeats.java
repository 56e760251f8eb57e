package percap.io.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.study.Study;

/** The records of tasks that have more than one. Any two of a task must agree. */
final class Repeats {
  private final Map<Task, List<Outcome>> seen = new HashMap<>();

  private final IntFunction<Study<?>> studies;

  /** {@code studies} gives the study of each point. */
  Repeats(IntFunction<Study<?>> studies) {
    this.studies = studies;
  }

  /** Throws an {@link IllegalArgumentException} if the outcome contradicts an earlier one. */
  void add(Outcome outcome) {
    List<Outcome> earlier = seen.computeIfAbsent(outcome.task(), _ -> new ArrayList<>(2));
    Study<?> study = studies.apply(outcome.task().point());
    if (!earlier.stream().allMatch(it -> study.agree(outcome, it))) {
      throw new IllegalArgumentException(
          "contradicts an earlier record of instance %d; delete both, and it is solved again"
              .formatted(outcome.task().instance()));
    }
    if (!earlier.contains(outcome)) {
      earlier.add(outcome);
    }
  }
}
