package percap.internal.study;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import percap.internal.options.Budget;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.study.Sampling;
import percap.study.Sampling.Precision;
import percap.study.Sampling.Shard;

/** One task for each instance, until there are enough. */
final class InstanceRound<E> extends Round {
  private final Measurement<E> own;
  private final Sampling sampling;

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
    sampling = measurement.study.sampling();
    rule =
        sampling instanceof Precision wanted ? new StoppingRule(wanted, own.mostInstances()) : null;
    if (rule == null) {
      Budget.requireMemory(
          "instances",
          "is too many: the outcomes of " + size() + " need",
          (long) size() * own.study.outcomeBytes(),
          own.memory,
          () -> "at most " + own.mostInstances());
    }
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
    List<String> notes = new ArrayList<>(own.study.notes());
    notes.addAll(interruption);
    for (int k = 0; k < lacking.length; k++) {
      if (lacking[k] > 0) {
        notes.add(
            "%d of the %d instances were stored before percap recorded %s, and do not enter it"
                .formatted(lacking[k], tallied, added.get(k).name()));
      }
    }
    if (sampling instanceof Precision(double wanted) && !(tally.stderr() <= wanted)) {
      notes.add("the precision " + show(wanted) + " was not reached");
    }
    if (sampling instanceof Shard shard && shard.shards() > 1) {
      notes.add("this is shard " + shard + " alone; merge the shards' folders for the whole");
    }
    if (rule != null) {
      rule.refusal().ifPresent(own::refuse);
    }
    own.conclude(effort -> tally.conclude(notes, effort));
  }
}
