package percap.capacity;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import percap.internal.study.Round;

/**
 * Climbs through the loads, from the bottom, to where a given number of instances first fail to
 * learn. On reaching such a load it goes on from the one before, in steps a quarter as long.
 */
final class LoadStepper {
  private final Trials trials;
  private final int failures;
  private final double finest;
  private final IntFunction<@Nullable Round> then;
  private int passed;
  private int failed = Integer.MAX_VALUE;
  private int stride;

  /**
   * Prepares the climb.
   *
   * @param finest the step, as a share of the load, at which to stop; 0 for single units
   * @param then takes the last count with fewer failures, which may be 0 or the limit of load
   */
  LoadStepper(Trials trials, int failures, double finest, IntFunction<@Nullable Round> then) {
    this.trials = trials;
    this.failures = failures;
    this.finest = finest;
    this.then = then;
  }

  Round start() {
    return rung();
  }

  private TrialRound rung() {
    if (failed == Integer.MAX_VALUE) {
      stride = Math.max(passed / 4, 1 + trials.plan().experiment().dimension() / 8);
    }
    int count = Math.min(passed + stride, trials.plan().limit());
    return new TrialRound(trials, count, failures, this::after);
  }

  private @Nullable Round after(TrialRound round) {
    if (round.failures() >= failures) {
      failed = round.count;
    } else {
      passed = round.count;
    }
    if (passed == trials.plan().limit() || failed - passed <= Math.max(1, finest * passed)) {
      return then.apply(passed);
    }
    if (passed + stride >= failed) {
      stride = Math.ceilDiv(failed - passed, 4);
    }
    return rung();
  }
}
