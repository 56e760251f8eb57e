package percap.capacity;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import percap.internal.records.Outcome;
import percap.internal.study.Round;

/** The perceptron rule on every instance, at one count. */
final class TrialRound extends Round {
  private final int enoughFailures;
  private final Function<TrialRound, @Nullable Round> then;
  private final long bytes;
  private final DoubleArrayList updates = new DoubleArrayList();
  private int failures;
  private double fewestFailedUpdates = Double.POSITIVE_INFINITY;

  /**
   * Prepares the trials.
   *
   * @param enoughFailures the round ends early when so many instances have failed
   * @param then takes this round when it has ended, and gives the next
   */
  TrialRound(
      Trials trials, int count, int enoughFailures, Function<TrialRound, @Nullable Round> then) {
    super(trials.measurement(), count);
    this.enoughFailures = enoughFailures;
    this.then = then;
    bytes = trials.plan().requireTraining(count, measurement.memory);
  }

  int failures() {
    return failures;
  }

  /** The fewest updates after which the rule gave up; infinite if it never did. */
  double fewestFailedUpdates() {
    return fewestFailedUpdates;
  }

  /** Each instance's updates until it was learned; infinite if it was not. */
  double[] learningTimes() {
    return updates.toDoubleArray();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  protected boolean take(Outcome outcome) {
    boolean learned = outcome.readings().flag(CapacityStudy.LEARNED);
    updates.add(learned ? (double) outcome.cost().iterations() : Double.POSITIVE_INFINITY);
    if (!learned) {
      failures++;
      fewestFailedUpdates = Math.min(fewestFailedUpdates, (double) outcome.cost().iterations());
    }
    return failures < enoughFailures;
  }

  @Override
  public @Nullable Round finish() {
    return then.apply(this);
  }
}
