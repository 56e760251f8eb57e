package percap.internal.study;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;

/** One task for each instance, until there are enough. */
final class InstanceRound<E> extends Round {
  private final Measurement<E> own;

  private final long bytes;
  private final Tally<E> tally;

  /** Null if the number of instances is fixed. */
  private final @Nullable StoppingRule rule;

  /** The readings that stored outcomes may lack, and how many do. */
  private final List<Reading> added;

  private final int[] lacking;
  private int tallied;

  InstanceRound(Measurement<E> measurement) {
    super(measurement, 0);
    own = measurement;
    rule = measurement.stoppingRule();
    added = new ArrayList<>(own.study.readings());
    added.removeIf(Reading::required);
    lacking = new int[added.size()];
    tally = measurement.study.tally();
    bytes = measurement.study.cost().bytes();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  int horizon() {
    return rule == null ? size() : rule.horizon();
  }

  @Override
  protected boolean take(Outcome outcome) {
    tally.add(outcome);
    tallied++;
    for (int k = 0; k < lacking.length; k++) {
      lacking[k] += outcome.readings().has(added.get(k)) ? 0 : 1;
    }
    return rule == null || rule.wantsMore(tallied, tally);
  }

  @Override
  void concludeEarly(boolean pastGaps, String note) {
    for (boolean more = true; more; ) {
      Outcome known = measurement.store.find(next());
      more = known != null ? accept(known) : pastGaps && accepted() < horizon() && pass();
    }
    if (tallied > 0) {
      conclude(List.of(note));
    }
  }

  @Override
  public @Nullable Round finish() {
    conclude(List.of());
    return null;
  }

  private void conclude(List<String> interruption) {
    List<String> notes = own.notes(interruption, rule == null ? 0 : tally.stderr(), rule);
    for (int k = 0; k < lacking.length; k++) {
      if (lacking[k] > 0) {
        notes.add(
            "%d of the %d instances were stored before percap recorded %s, and do not enter it"
                .formatted(lacking[k], tallied, added.get(k).name()));
      }
    }
    own.conclude(effort -> tally.conclude(notes, effort));
  }
}
