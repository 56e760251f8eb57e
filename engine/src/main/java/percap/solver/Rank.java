package percap.solver;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import percap.internal.rank.RankScreen;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;
import percap.patterns.RowSpace;
import percap.patterns.Samples;

/**
 * The number of directions in which samples extend further than the rounding of their values.
 *
 * @param value that number, for the matrix as it is, with its mean
 * @param leavesOut whether the stored values have other directions, which solvers then ignore
 * @param rounding what the values were rounded to, such as {@code float32} or {@code 6 digits}
 * @param faint how many of the directions are above the rounding of float64, but not of float32
 */
public record Rank(int value, boolean leavesOut, String rounding, int faint) {
  /** A time that goes unnoticed in a whole command, although cold code takes several times that. */
  public static final double UNNOTICED_NANOS = 1e6;

  /** The time of finding the row space, over the entries and the directions. */
  private static final double NANOS_PER_DIRECTION = 0.03;

  /** Finding a rank is cheap if it takes no longer than this for each entry, or in all. */
  private static final double CHEAP_NANOS_PER_ENTRY = 0.7;

  private static final double CHEAP_NANOS = 2e5;

  /** The allowance for float32 is about so many times that for float64. */
  private static final double FLOAT_ALLOWANCE = 0x1p27;

  /**
   * Finds the rank, in up to about the time of a verdict near the threshold.
   *
   * @param bias whether the questions have a bias, which makes them about the samples' mean
   */
  public static Rank of(Samples samples, boolean bias) {
    return of(samples, bias, SearchMonitor.unwatched());
  }

  /** The same, for the engine's own use. */
  public static Rank of(Samples samples, boolean bias, SearchMonitor activity) {
    return within(Double.POSITIVE_INFINITY, samples, bias, activity).orElseThrow();
  }

  /**
   * The rank, if a search has found it, or if it costs little beside packing the samples. It is
   * empty if they are taken literally.
   */
  public static Optional<Rank> ifCheap(Samples samples, boolean bias) {
    return ifCheap(samples, bias, 0, SearchMonitor.unwatched());
  }

  /** The same with so much more time, for the engine's own use. */
  public static Optional<Rank> ifCheap(
      Samples samples, boolean bias, double nanos, SearchMonitor activity) {
    double entries = (double) samples.count() * samples.dimension();
    return samples.areLiteral()
        ? Optional.empty()
        : within(CHEAP_NANOS + CHEAP_NANOS_PER_ENTRY * entries + nanos, samples, bias, activity);
  }

  private static Optional<Rank> within(
      double nanos, Samples samples, boolean bias, SearchMonitor activity) {
    String rounding = samples.tolerances().name();
    RowSpace space = samples.knownRowSpace(bias);
    if (space == null) {
      if (RankScreen.nanos(samples) > nanos && samples.knownFullRank(bias) < 0) {
        return Optional.empty();
      }
      RankScreen screen = RankScreen.whole(samples, bias, activity);
      if (screen.isFull()) {
        return Optional.of(new Rank(screen.rank(), false, rounding, 0));
      }
      if (NANOS_PER_DIRECTION * samples.count() * samples.dimension() * screen.passed() > nanos) {
        return Optional.empty();
      }
      space = rowSpace(samples, bias, activity);
    }
    int faint = rounding.equals("float64") ? space.size() - space.sizeAbove(FLOAT_ALLOWANCE) : 0;
    return Optional.of(new Rank(space.rank(), space.leavesOut(), rounding, faint));
  }

  public static RowSpace rowSpace(Samples samples, boolean bias, SearchMonitor activity) {
    if (samples.knownRowSpace(bias) == null) {
      activity.enter(SearchMonitor.Stage.RANKING);
      HeapGuard.require("finding the rank", RowSpace.bytes(samples));
    }
    return samples.rowSpace(bias, activity::step);
  }

  /** What was left out and what a proof then claims, and what was kept that may be rounding. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (leavesOut) {
      notes.add(
          "the rank is %d: other directions are no larger than the values' rounding (%s), and were left out; \"not separable\" means that changing the values within their rounding makes the conflict exact; a rank tolerance of 0 takes them literally"
              .formatted(value, rounding));
    }
    if (faint > 0) {
      notes.add(
          "%d of the %d directions count only because the values have the digits of float64; if they were computed from float32 values, those are rounding errors, and a rank tolerance of 1e-6 leaves them out"
              .formatted(faint, value));
    }
    return List.copyOf(notes);
  }
}
