package percap.capacity;

import static percap.ensemble.BadParameter.show;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import percap.capacity.Outcome.Bracket;
import percap.capacity.Sampling.Precision;
import percap.capacity.Sampling.Shard;

/** A proved threshold, or a bracket, for each instance. */
final class ThresholdRound<E> extends Round {
  private final Measurement<E> own;
  private final Sampling sampling;
  private final List<String> notes = new ArrayList<>();
  private final long bytes;
  private final IntArrayList lows = new IntArrayList();
  private final IntArrayList highs = new IntArrayList();
  private int undecided;
  private int censored;
  private int nextLook = Precision.FIRST_LOOK;

  ThresholdRound(Measurement<E> measurement) {
    super(measurement, 0);
    own = measurement;
    sampling = measurement.study.sampling();
    bytes = measurement.study.demand().bytes();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  int horizon() {
    return sampling instanceof Precision ? nextLook : size();
  }

  @Override
  boolean take(Outcome outcome) {
    Bracket bracket = (Bracket) outcome;
    lows.add(bracket.low());
    highs.add(bracket.high());
    undecided += bracket.undecided() ? 1 : 0;
    censored += !bracket.undecided() && bracket.high() == Bracket.OPEN ? 1 : 0;
    if (!(sampling instanceof Precision(double wanted)) || lows.size() < nextLook) {
      return true;
    }
    nextLook = Precision.nextLook(nextLook);
    // Wide brackets leave an error that more instances do not shrink.
    boolean hopeless = 4 * (undecided + censored) > lows.size();
    return !(own.study.stderr(brackets()) <= wanted) && !hopeless;
  }

  @Override
  void concludeEarly(IntPredicate omitted, String note) {
    for (boolean more = true; more; ) {
      Outcome known = measurement.ledger.find(next());
      more = known != null ? accept(known) : omitted.test(next().instance()) && pass();
    }
    if (!lows.isEmpty()) {
      notes.add(note);
      finish();
    }
  }

  @Override
  public @Nullable Round finish() {
    Brackets brackets = brackets();
    if (sampling instanceof Precision(double wanted) && !(own.study.stderr(brackets) <= wanted)) {
      notes.add("the precision " + show(wanted) + " was not reached");
    }
    if (sampling instanceof Shard shard && shard.shards() > 1) {
      notes.add("this is shard " + shard + " alone; merge the shards' folders for the whole");
    }
    Evidence.Thresholds proved = new Evidence.Thresholds(brackets, undecided, censored);
    own.conclude(effort -> own.study.conclude(proved, notes, effort));
    return null;
  }

  private Brackets brackets() {
    return new Brackets(lows.toIntArray(), highs.toIntArray());
  }
}
