package percap.capacity;

import static percap.ensemble.BadParameter.show;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import percap.capacity.Outcome.Bracket;
import percap.capacity.Sampling.Precision;
import percap.capacity.Sampling.Shard;
import percap.statistics.Measured;

/** The certified method: a proved threshold, or a bracket, for each instance. */
final class ThresholdRound extends Round {
  private final Capacity experiment;
  private final long bytes;
  private final IntArrayList lows = new IntArrayList();
  private final IntArrayList highs = new IntArrayList();
  private int undecided;
  private int censored;
  private int nextLook = Precision.FIRST_LOOK;

  ThresholdRound(Measurement measurement) {
    super(measurement, 0);
    experiment = measurement.experiment;
    bytes = measurement.plan.demand().bytes();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  int horizon() {
    return experiment.sampling() instanceof Precision ? nextLook : size();
  }

  @Override
  boolean take(Outcome outcome) {
    Bracket bracket = (Bracket) outcome;
    lows.add(bracket.low());
    highs.add(bracket.high());
    undecided += bracket.undecided() ? 1 : 0;
    censored += !bracket.undecided() && bracket.high() == Bracket.OPEN ? 1 : 0;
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
  void concludeEarly(IntPredicate omitted, String note) {
    for (boolean more = true; more; ) {
      Outcome known = measurement.ledger.find(next());
      more = known != null ? accept(known) : omitted.test(next().instance()) && pass();
    }
    if (!lows.isEmpty()) {
      measurement.note(note);
      finish();
    }
  }

  @Override
  public @Nullable Round finish() {
    Brackets brackets = brackets();
    Measured crossing = brackets.crossing();
    if (measurement.plan.width() > 1 && brackets.exact() + undecided + censored < brackets.size()) {
      measurement.note(
          "thresholds are bracketed to within %s in alpha, which the interval and the error include; --resolution 0 makes them exact"
              .formatted(show(measurement.plan.resolution())));
    }
    if (undecided > 0) {
      measurement.note(
          "%s too close to degenerate for the solver; what is undecided enters the estimate as a wide bracket%s"
              .formatted(
                  instancesAre(undecided),
                  measurement.plan.width() > 1
                      ? "; a wider --resolution, or 0, may decide it"
                      : ""));
    }
    if (censored > 0) {
      measurement.note(
          "%s still separable at the load limit of %s, which leaves an open bracket; raise it with --max-load"
              .formatted(
                  instancesAre(censored),
                  show((double) measurement.plan.limit() / experiment.dimension())));
    }
    if (experiment.sampling() instanceof Precision(double wanted)
        && !(crossing.over(experiment.dimension()).stderr() <= wanted)) {
      measurement.note("the precision " + show(wanted) + " was not reached");
    }
    if (experiment.sampling() instanceof Shard shard && shard.shards() > 1) {
      measurement.note(
          "this is shard " + shard + " alone; merge the shards' folders for the whole");
    }
    measurement.conclude(
        crossing, brackets.size(), new Evidence.Thresholds(brackets, undecided, censored));
    return null;
  }

  private static String instancesAre(int count) {
    return count == 1 ? "1 instance is" : count + " instances are";
  }

  private Brackets brackets() {
    return new Brackets(lows.toIntArray(), highs.toIntArray());
  }
}
