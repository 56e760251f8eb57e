package percap.capacity;

import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import percap.internal.statistics.Crossing;
import percap.internal.study.Round;
import percap.statistics.Measured;

/**
 * Borra's protocol: the smallest load at which half of the instances fail to learn.
 *
 * <p>An instance that fails at one load may learn at the next, so every instance is tried at every
 * count. That starts where the share of failures is still four standard errors short of 1/2, and
 * goes on until it is 1.96 above. The counts where it first reaches 1/2 -+ 1.96 errors give the
 * interval.
 */
final class FailureScan {
  private static final double HEAD_START = 4;

  private final Trials trials;
  private final Consumer<FailureScan> then;
  private final int instances;
  private final SortedMap<Integer, Integer> learned = new TreeMap<>();
  private double fewestUpdates = Double.POSITIVE_INFINITY;

  /** Makes the scan a measurement of its own. */
  FailureScan(Trials trials, Method.Perceptron method) {
    this(trials, scan -> scan.conclude(method.maxEpochs()));
  }

  /** {@code then} takes the scan when it has ended. */
  FailureScan(Trials trials, Consumer<FailureScan> then) {
    this.trials = trials;
    this.then = then;
    instances = trials.plan().experiment().sampling().most();
  }

  Round start() {
    return new LoadStepper(trials, failures(-HEAD_START), 0, this::scanAbove).start();
  }

  /** The failures that are so many standard errors above half of the instances. */
  private int failures(double errors) {
    return Math.clamp(
        (long) Math.ceil((instances + errors * Math.sqrt(instances)) / 2), 1, instances);
  }

  private @Nullable Round scanAbove(int count) {
    if (count == trials.plan().limit()) {
      return end();
    }
    return new TrialRound(trials, count + 1, Integer.MAX_VALUE, this::after);
  }

  private @Nullable Round after(TrialRound round) {
    learned.put(round.count, instances - round.failures());
    fewestUpdates = Math.min(fewestUpdates, round.fewestFailedUpdates());
    return round.failures() >= failures(Measured.Z95) ? end() : scanAbove(round.count);
  }

  private @Nullable Round end() {
    then.accept(this);
    return null;
  }

  /** The first count at which half fail. Too few instances give it no interval. */
  Measured crossing() {
    double low = firstWith(failures(-Measured.Z95)) - 1;
    double high = firstWith(failures(Measured.Z95));
    if (!Double.isFinite(high)) {
      return Measured.UNKNOWN;
    }
    double count = firstWith(failures(0));
    return instances < Crossing.DISTRIBUTION_FREE
        ? Measured.normal(count, Double.NaN)
        : new Measured(count, (high - low) / (2 * Measured.Z95), low, high);
  }

  /** The fewest updates after which the rule gave up on an instance. */
  double fewestUpdates() {
    return fewestUpdates;
  }

  private void conclude(int maxEpochs) {
    String note =
        "this is a lower bound on the capacity: an instance that is not learned in "
            + maxEpochs
            + " epochs may still be separable; it is the first whole count that fails, so allow 1/N when comparing";
    trials.conclude(crossing(), new Evidence.Scan(learned), note);
  }

  private double firstWith(int failures) {
    return learned.entrySet().stream()
        .filter(load -> instances - load.getValue() >= failures)
        .mapToDouble(load -> load.getKey())
        .findFirst()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
