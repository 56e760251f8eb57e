package percap.capacity;

import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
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
  private final int maxEpochs;
  private final int instances;
  private final SortedMap<Integer, Integer> learned = new TreeMap<>();

  FailureScan(Trials trials, Method.Perceptron method) {
    this.trials = trials;
    maxEpochs = method.maxEpochs();
    instances = trials.plan().experiment().sampling().most();
  }

  Round start() {
    return new Ladder(trials, failures(-HEAD_START), 0, this::scanAbove).start();
  }

  /** The failures that are so many standard errors above half of the instances. */
  private int failures(double errors) {
    return Math.clamp(
        (long) Math.ceil((instances + errors * Math.sqrt(instances)) / 2), 1, instances);
  }

  private @Nullable Round scanAbove(int count) {
    if (count == trials.plan().limit()) {
      return conclude();
    }
    return new TrialRound(trials, count + 1, Integer.MAX_VALUE, this::after);
  }

  private @Nullable Round after(TrialRound round) {
    learned.put(round.count, instances - round.failures());
    return round.failures() >= failures(Measured.Z95) ? conclude() : scanAbove(round.count);
  }

  private @Nullable Round conclude() {
    double low = firstWith(failures(-Measured.Z95)) - 1;
    double high = firstWith(failures(Measured.Z95));
    double stderr = instances > 1 ? (high - low) / (2 * Measured.Z95) : Double.NaN;
    String note =
        "this is a lower bound on the capacity: an instance that is not learned in "
            + maxEpochs
            + " epochs may still be separable; it is the first whole count that fails, so allow 1/N when comparing";
    Measured crossing =
        Double.isFinite(high)
            ? new Measured(firstWith(failures(0)), stderr, low, high)
            : Measured.UNKNOWN;
    trials.conclude(crossing, new Evidence.Scan(learned), note);
    return null;
  }

  private double firstWith(int failures) {
    return learned.entrySet().stream()
        .filter(load -> instances - load.getValue() >= failures)
        .mapToDouble(load -> load.getKey())
        .findFirst()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
