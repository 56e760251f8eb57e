package percap.capacity;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import percap.run.Batch;

/**
 * Climbs through the loads, from the bottom, to where a given number of instances first fail to
 * learn. On reaching such a load it goes on from the one before, in steps a quarter as long.
 */
final class Ladder {
  private final Measurement measurement;
  private final int maxEpochs;
  private final int failures;
  private final double finest;
  private final IntFunction<@Nullable Batch<?>> then;
  private int passed;
  private int failed = Integer.MAX_VALUE;
  private int stride;

  /**
   * Prepares the climb.
   *
   * @param finest the step, as a share of the load, at which to stop; 0 for single units
   * @param then takes the last count with fewer failures, which may be 0 or the limit of load
   */
  Ladder(
      Measurement measurement,
      int maxEpochs,
      int failures,
      double finest,
      IntFunction<@Nullable Batch<?>> then) {
    this.measurement = measurement;
    this.maxEpochs = maxEpochs;
    this.failures = failures;
    this.finest = finest;
    this.then = then;
    TrialBatch.requireMemory(
        measurement, maxEpochs, measurement.count(1.25 * measurement.expectedLoad()));
  }

  Batch<?> start() {
    return rung();
  }

  private TrialBatch rung() {
    if (failed == Integer.MAX_VALUE) {
      stride = Math.max(passed / 4, 1 + measurement.experiment.dimension() / 8);
    }
    int count = Math.min(passed + stride, measurement.defaultLimit());
    return new TrialBatch(measurement, maxEpochs, count, failures, this::after);
  }

  private @Nullable Batch<?> after(TrialBatch trials) {
    if (trials.failures() >= failures) {
      failed = trials.count;
    } else {
      passed = trials.count;
    }
    if (passed == measurement.defaultLimit() || failed - passed <= Math.max(1, finest * passed)) {
      return then.apply(passed);
    }
    if (passed + stride >= failed) {
      stride = Math.ceilDiv(failed - passed, 4);
    }
    return rung();
  }
}
