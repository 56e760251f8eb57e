package percap.capacity;

import static percap.ensemble.BadParameter.show;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.jspecify.annotations.Nullable;
import percap.capacity.Measurement.Cost;
import percap.capacity.Sampling.Instances;
import percap.capacity.Sampling.Precision;
import percap.ensemble.BadParameter;
import percap.ensemble.Inputs;
import percap.run.Batch;
import percap.solver.Threshold;
import percap.solver.ThresholdSearch;
import percap.statistics.Crossing;
import percap.statistics.Measured;

/** The certified method: a proved threshold for each instance. */
final class ThresholdBatch implements Batch<ThresholdBatch.Solved> {
  private final Measurement measurement;
  private final Capacity experiment;
  private final int group;
  private final int guess;
  private final int limit;
  private final long bytes;
  private final IntArrayList lows = new IntArrayList();
  private final IntArrayList highs = new IntArrayList();
  private int undecided;
  private int censored;
  private int nextLook = Precision.FIRST_LOOK;

  record Solved(Threshold threshold, Cost cost) {}

  ThresholdBatch(Measurement measurement, Method.Certified method) {
    this.measurement = measurement;
    experiment = measurement.experiment;
    group = experiment.ensemble().unit().patterns();
    limit =
        method.maxLoad().isPresent()
            ? measurement.count(method.maxLoad().getAsDouble())
            : measurement.defaultLimit();
    double expected = measurement.expectedLoad();
    guess = Math.min(limit, measurement.count(method.guess().orElse(expected)));
    int most = Math.min(limit, Math.max(guess, measurement.count(expected)));
    boolean binary = experiment.ensemble().inputs() == Inputs.BINARY;
    bytes =
        measurement.require(
            ThresholdSearch.bytes(
                group * ThresholdSearch.lookAhead(most), experiment.dimension(), binary));
    switch (experiment.sampling()) {
      case Instances(int count) -> measurement.plan(count);
      case Precision(double stderr) -> requireReachable(stderr, measurement.count(expected));
    }
  }

  /** Thresholds scatter by no less than about half their square root. */
  private void requireReachable(double stderr, int count) {
    double best =
        0.5 * Math.sqrt((double) count / Sampling.MOST_INSTANCES) / experiment.dimension();
    if (stderr < best) {
      throw new BadParameter(
          "precision",
          "%s would take more than %d instances at this N; use a larger error or a larger N"
              .formatted(show(stderr), Sampling.MOST_INSTANCES));
    }
  }

  @Override
  public int size() {
    return experiment.sampling().most();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public Solved compute(int instance) {
    long start = System.nanoTime();
    Threshold threshold =
        ThresholdSearch.along(count -> measurement.problem(instance, count), group, guess, limit);
    return new Solved(threshold, new Cost(start, System.nanoTime(), threshold.iterations()));
  }

  @Override
  public boolean accept(Solved solved) {
    Threshold threshold = solved.threshold();
    measurement.record(solved.cost());
    lows.add(threshold.low());
    highs.add(threshold.high().orElse(Crossing.UNBOUNDED));
    undecided += threshold.undecided() ? 1 : 0;
    censored += !threshold.undecided() && threshold.high().isEmpty() ? 1 : 0;
    if (!(experiment.sampling() instanceof Precision(double wanted)) || lows.size() < nextLook) {
      return true;
    }
    nextLook = Precision.nextLook(nextLook);
    Measured load = brackets().crossing().over(experiment.dimension());
    // Wide brackets leave an error that more instances do not shrink.
    boolean hopeless = 4 * (undecided + censored) > lows.size();
    return !(load.stderr() <= wanted) && !hopeless;
  }

  @Override
  public @Nullable Batch<?> finish() {
    Brackets brackets = brackets();
    Measured crossing = brackets.crossing();
    if (undecided > 0) {
      measurement.note(
          undecided
              + " instances are too close to degenerate for double precision; they are undecided, and enter the estimate as wide brackets");
    }
    if (censored > 0) {
      measurement.note(
          "%d instances are still separable at the load limit of %s, and enter as open brackets; raise it with --max-load"
              .formatted(censored, show((double) limit / experiment.dimension())));
    }
    if (experiment.sampling() instanceof Precision(double wanted)
        && !(crossing.over(experiment.dimension()).stderr() <= wanted)) {
      measurement.note("the precision " + show(wanted) + " was not reached");
    }
    measurement.conclude(
        crossing, brackets.size(), new Evidence.Thresholds(brackets, undecided, censored));
    return null;
  }

  private Brackets brackets() {
    return new Brackets(lows.toIntArray(), highs.toIntArray());
  }
}
