package percap.internal.study;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import percap.ensemble.BadParameter;
import percap.internal.records.Outcome;
import percap.internal.records.Readings;
import percap.internal.statistics.Crossing;
import percap.internal.study.BracketStudy.Bracket;
import percap.internal.work.Window;
import percap.statistics.Measured;

/**
 * What all passes together have proved and predicted of each instance's threshold, and the window
 * that follows from it. Instances are numbered by their place in the sampling.
 */
final class KnownThresholds {
  /** A shard's window reaches so many errors of its median further, to hold that of all shards. */
  private static final double SHARD_REACH = 3;

  /**
   * The error that predictions may have, over the thresholds' scatter and the root of their number.
   */
  private static final double TOLERANCE = 0.005;

  private static final double MOST_TOLERANCE = 0.11;

  /** What the thresholds' scatter and median must reach for predictions to give the slope. */
  private static final double LEAST_SCATTER = 15;

  private static final double LEAST_COUNT = 350;

  /** The mean error that predictions may have, over that scatter. */
  private static final double MOST_MISS = 0.1;

  /** The two slopes may differ by so many times what chance explains. */
  private static final double MOST_DISAGREEMENT = 3;

  /** Below this count, an exact threshold costs no more than a prediction. */
  private static final double TINY_COUNT = 100;

  private final IntArrayList lows = new IntArrayList();
  private final IntArrayList highs = new IntArrayList();
  private final IntArrayList predictions = new IntArrayList();
  private final IntArrayList passes = new IntArrayList();
  private final BitSet undecided = new BitSet();

  /** How far predictions were from the thresholds that were then found exactly. */
  private final DoubleSummaryStatistics misses = new DoubleSummaryStatistics();

  /** The count at which searches give up. */
  private final int limit;

  private final int fewForSlope;

  KnownThresholds(int limit, int fewForSlope) {
    this.fewForSlope = fewForSlope;
    this.limit = limit;
  }

  int size() {
    return lows.size();
  }

  /** The outcomes that an instance has had; 0 for the next one. */
  int passes(int place) {
    return place < size() ? passes.getInt(place) : 0;
  }

  /** Takes the first outcome of the next instance, or a further one of an earlier instance. */
  void add(int place, Outcome outcome) {
    if (place == size()) {
      lows.add(0);
      highs.add(Crossing.UNBOUNDED);
      predictions.add(0);
      passes.add(0);
    }
    Bracket bracket = Bracket.of(outcome.readings());
    int low = Math.max(lows.getInt(place), bracket.low());
    int high = Math.min(highs.getInt(place), bracket.high());
    if (high <= low) {
      throw new BadParameter(
          "data",
          "of instance %d contradict each other; delete its rows, and it is solved again"
              .formatted(outcome.task().instance()));
    }
    double predicted = outcome.readings().number(BracketStudy.PREDICTED);
    long guess =
        Double.isNaN(predicted) ? (low + 1L + Math.min(high, limit + 1L)) / 2 : (long) predicted;
    if (high == low + 1 && !Double.isNaN(predicted)) {
      misses.accept(Math.abs(predicted - high));
    }
    lows.set(place, low);
    highs.set(place, high);
    predictions.set(place, Math.clamp(guess, low + 1, high));
    passes.set(place, passes.getInt(place) + 1);
    undecided.set(place, undecided.get(place) || bracket.undecided());
  }

  /** The crossing, with predictions standing in for the thresholds that need not be known. */
  Measured crossing() {
    return Measured.between(Crossing.of(thresholds(false)), Crossing.of(thresholds(true)));
  }

  /** The window that so many instances will probably need, of which these are the first. */
  Window expectedWindow(double instances, double ofAllShards) {
    Measured now = crossing();
    double scale = now.stderr() * Math.sqrt(size()) / 0.5;
    double reach = scale * reach(instances, ofAllShards);
    double slack = 2 * now.stderr() * Math.sqrt(Math.max(0, 1 - size() / instances));
    return window(
        Math.floor(now.value() - reach), Math.ceil(now.value() + reach), slack, ofAllShards);
  }

  /**
   * The window of the order statistics that the estimate is made from. Once it settles every
   * instance, the crossing and its interval are those of the exact thresholds.
   */
  Window neededWindow(double ofAllShards) {
    int[] earliest = thresholds(false);
    int[] latest = thresholds(true);
    Arrays.sort(earliest);
    Arrays.sort(latest);
    double reach = reach(size(), ofAllShards);
    // Where the share of thresholds is flat, the crossing also takes the threshold before.
    int first = (int) ((0.5 - reach) * size()) - 1;
    int last = (int) ((0.5 + reach) * size());
    return first < 0 || last >= size()
        ? Window.ALL
        : window(earliest[first] - 1, latest[last], 0, ofAllShards);
  }

  /** The instances of which the window needs to know more. */
  int[] unsettled(Window window) {
    return IntStream.range(0, size())
        .filter(place ->
            !isFinal(place) && !window.isSettledBy(lows.getInt(place), highs.getInt(place)))
        .toArray();
  }

  /** The instances that no further search can tell more about, though they are not exact. */
  int wide() {
    return (int) IntStream.range(0, size()).filter(this::isWide).count();
  }

  BracketList brackets() {
    BracketList brackets = new BracketList(List.of());
    for (int place = 0; place < size(); place++) {
      if (isFinal(place)) {
        brackets.add(lows.getInt(place), highs.getInt(place), undecided.get(place), Readings.NONE);
      } else {
        brackets.addSufficient(lows.getInt(place), highs.getInt(place));
      }
    }
    brackets.setCrossing(crossing());
    return brackets;
  }

  /** The share of the instances, to each side of the middle, whose thresholds must be exact. */
  private double reach(double instances, double ofAllShards) {
    double own = Measured.Z95 * 0.5 / Math.sqrt(instances);
    double shift = SHARD_REACH * 0.5 * Math.sqrt(1 / instances - 1 / ofAllShards);
    double whole = Measured.Z95 * 0.5 / Math.sqrt(ofAllShards);
    double slope =
        ofAllShards < fewForSlope || !slopeIsPredictable() ? Crossing.slopeShare(ofAllShards) : 0;
    return Math.max(own, Math.max(whole, slope) + shift);
  }

  /**
   * Whether predictions may stand in for thresholds in the slope. They are out by a few counts, and
   * further among few patterns. Their slope must also fit that across the interval, which is
   * proved.
   */
  private boolean slopeIsPredictable() {
    Measured now = crossing();
    double scatter = now.stderr() * Math.sqrt(size() * 2 / Math.PI);
    double acrossInterval = (now.high() - now.low()) / (2 * Measured.Z95);
    double chance = 1 / Math.sqrt(Measured.Z95 * Math.sqrt(size()));
    return misses.getAverage() <= MOST_MISS * scatter
        && scatter >= LEAST_SCATTER
        && now.value() >= LEAST_COUNT
        && Math.abs(Math.log(now.stderr() / acrossInterval)) <= MOST_DISAGREEMENT * chance;
  }

  /**
   * It takes in every threshold if they are very low, or if the slope reaches to where searches
   * give up.
   */
  private Window window(double low, double high, double slack, double ofAllShards) {
    Measured now = crossing();
    double scale = now.stderr() * Math.sqrt(size()) / 0.5;
    double slope = scale * Crossing.slopeShare(ofAllShards);
    if (!(now.value() >= TINY_COUNT && high < limit && now.value() + 2 * slope < limit)) {
      return Window.ALL;
    }
    double scatter = scale / Math.sqrt(2 * Math.PI);
    double tolerance = scatter * Math.min(MOST_TOLERANCE, TOLERANCE * Math.sqrt(ofAllShards));
    return new Window(
        (int) Math.max(0, low),
        (int) high,
        slack,
        now.value() - slope,
        now.value() + slope,
        tolerance);
  }

  private boolean isFinal(int place) {
    return undecided.get(place)
        || lows.getInt(place) >= limit
        || highs.getInt(place) == lows.getInt(place) + 1;
  }

  /** The predictions within their brackets; where a search has ended for good, one of its ends. */
  private int[] thresholds(boolean latest) {
    return IntStream.range(0, size())
        .map(place -> isFinal(place) ? end(place, latest) : predictions.getInt(place))
        .toArray();
  }

  private boolean isWide(int place) {
    return isFinal(place) && end(place, false) < end(place, true);
  }

  private int end(int place, boolean latest) {
    return latest ? highs.getInt(place) : lows.getInt(place) + 1;
  }
}
