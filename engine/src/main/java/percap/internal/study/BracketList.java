package percap.internal.study;

import static percap.ensemble.BadParameter.show;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.statistics.Crossing;
import percap.internal.statistics.Mean;
import percap.statistics.Measured;

/** The brackets of a study's instances, in order, as they are gathered. */
public final class BracketList {
  private final IntArrayList lows = new IntArrayList();
  private final IntArrayList highs = new IntArrayList();
  private final Map<Reading, DoubleArrayList> others = new HashMap<>();
  private int undecided;
  private int censored;
  private boolean wide;
  private boolean adaptive;
  private @Nullable Measured crossing;

  BracketList(List<Reading> otherReadings) {
    otherReadings.forEach(reading -> others.put(reading, new DoubleArrayList()));
  }

  void add(int low, int high, boolean gaveUp, Readings readings) {
    others.forEach((reading, values) -> values.add(readings.number(reading)));
    lows.add(low);
    highs.add(high);
    undecided += gaveUp ? 1 : 0;
    censored += !gaveUp && high == Crossing.UNBOUNDED ? 1 : 0;
    wide |= !gaveUp && high != Crossing.UNBOUNDED && high > low + 1;
  }

  /** Adds a bracket that is no narrower than an adaptive estimate needs. */
  void addSufficient(int low, int high) {
    lows.add(low);
    highs.add(high);
    adaptive = true;
  }

  void setCrossing(Measured crossing) {
    this.crossing = crossing;
  }

  public int size() {
    return lows.size();
  }

  public int[] lows() {
    return lows.toIntArray();
  }

  /** {@link Crossing#UNBOUNDED} where none was found. */
  public int[] highs() {
    return highs.toIntArray();
  }

  /** The instances whose search ended at a count with neither proof. */
  public int undecided() {
    return undecided;
  }

  /** The instances whose verdict had not changed at the last count. */
  public int censored() {
    return censored;
  }

  /** The mean of one of the study's other readings, over the instances where it is finite. */
  public Measured mean(Reading reading) {
    return Mean.of(
        Objects.requireNonNull(others.get(reading)).doubleStream().filter(Double::isFinite));
  }

  /** The count at which half of the verdicts have changed. */
  public Measured crossing() {
    return crossing != null ? crossing : Crossing.ofBrackets(lows(), highs());
  }

  /**
   * The caveats on thresholds that are not exact.
   *
   * @param limit says where a censored instance is still separable, and what would help
   */
  public List<String> caveats(double resolution, Supplier<String> limit) {
    List<String> caveats = new ArrayList<>();
    if (adaptive) {
      caveats.add(
          "only the thresholds that decide alpha and its interval are exact; `resolution=0` makes all exact, for the curve and the variance");
    }
    if (wide) {
      caveats.add(
          "thresholds are bracketed to within %s in alpha, which the interval and the error include; `resolution=0` makes them exact"
              .formatted(show(resolution)));
    }
    if (undecided > 0) {
      caveats.add(
          instancesAre(undecided)
              + " too close to degenerate for the solver; what is undecided enters the estimate as a wide bracket"
              + (resolution > 0 ? "; a wider `resolution`, or 0, may decide it" : ""));
    }
    if (censored > 0) {
      caveats.add(
          (adaptive ? "at least " : "")
              + instancesAre(censored)
              + " still separable "
              + limit.get());
    }
    return caveats;
  }

  private static String instancesAre(int count) {
    return count == 1 ? "1 instance is" : count + " instances are";
  }
}
