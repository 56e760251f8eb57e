package percap.internal.study;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;
import percap.internal.work.Memory;
import percap.study.Sampling;
import percap.study.Sampling.Precision;
import percap.study.Sampling.Shard;

/** One task for each instance, until there are enough. */
final class InstanceRound<E> extends Round {
  private final Measurement<E> own;
  private final Sampling sampling;
  private final List<String> notes = new ArrayList<>();
  private final long bytes;
  private final Tally<E> tally;

  /** Null if the number of instances is fixed. */
  private final @Nullable StoppingRule rule;

  private int tallied;

  InstanceRound(Measurement<E> measurement) {
    super(measurement, 0);
    own = measurement;
    sampling = measurement.study.sampling();
    rule =
        sampling instanceof Precision wanted ? new StoppingRule(wanted, own.mostInstances()) : null;
    if (rule == null && size() > own.mostInstances()) {
      throw new BadParameter(
          "instances",
          "is too many: the outcomes of %d need about %s, but %s are available; use at most %d, or more memory"
              .formatted(
                  size(),
                  Memory.show((long) size() * own.study.outcomeBytes()),
                  Memory.show(own.memory),
                  own.mostInstances()));
    }
    tally = measurement.study.tally();
    bytes = measurement.study.demand().bytes();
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
    return rule == null || rule.wantsMore(tallied, tally);
  }

  @Override
  void concludeEarly(boolean pastGaps, String note) {
    for (boolean more = true; more; ) {
      Outcome known = measurement.ledger.find(next());
      more = known != null ? accept(known) : pastGaps && accepted() < horizon() && pass();
    }
    if (tallied > 0) {
      notes.add(note);
      finish();
    }
  }

  @Override
  public @Nullable Round finish() {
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
    return null;
  }
}
