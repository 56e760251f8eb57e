package percap.internal.rank;

import java.time.Duration;
import java.util.Optional;
import percap.internal.rounding.RowSpace;
import percap.internal.samples.SampleMatrix;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;

/** Finds the rank of samples: by a {@link RankScreen} if it is full, or else by their row space. */
public final class RankSearch {
  /** A time for a rank that goes unnoticed in a whole command, although cold code takes longer. */
  public static final Duration UNNOTICED = Duration.ofMillis(1);

  /** The time of finding the row space, over the entries and the directions. */
  private static final double NANOS_PER_DIRECTION = 0.03;

  /** Finding a rank is cheap if it takes no longer than this for each entry, or in all. */
  private static final double CHEAP_NANOS_PER_ENTRY = 0.7;

  private static final double CHEAP_NANOS = 2e5;

  /** The allowance for float32 is about so many times that for float64. */
  private static final double FLOAT_ALLOWANCE = 0x1p27;

  /** The components of the documented {@code Rank}, which lies above the searches. */
  public record Result(int value, boolean leavesOut, String rounding, int faint) {}

  private RankSearch() {}

  public static Result of(SampleMatrix samples, boolean bias, SearchMonitor monitor) {
    return within(Double.POSITIVE_INFINITY, samples, bias, monitor).orElseThrow();
  }

  /** The rank, if it is known, or costs no more than {@code nanos} beyond what counts as cheap. */
  public static Optional<Result> ifCheap(
      SampleMatrix samples, boolean bias, double nanos, SearchMonitor monitor) {
    double entries = (double) samples.count() * samples.dimension();
    return samples.areLiteral()
        ? Optional.empty()
        : within(CHEAP_NANOS + CHEAP_NANOS_PER_ENTRY * entries + nanos, samples, bias, monitor);
  }

  private static Optional<Result> within(
      double nanos, SampleMatrix samples, boolean bias, SearchMonitor monitor) {
    String rounding = samples.tolerances().name();
    RowSpace space = samples.knownRowSpace(bias);
    if (space == null) {
      if (RankScreen.nanos(samples) > nanos && samples.knownFullRank(bias) < 0) {
        return Optional.empty();
      }
      RankScreen screen = RankScreen.whole(samples, bias, monitor);
      if (screen.isFull()) {
        return Optional.of(new Result(screen.rank(), false, rounding, 0));
      }
      if (NANOS_PER_DIRECTION * samples.count() * samples.dimension() * screen.passed() > nanos) {
        return Optional.empty();
      }
      space = rowSpace(samples, bias, monitor);
    }
    int faint = rounding.equals("float64") ? space.size() - space.sizeAbove(FLOAT_ALLOWANCE) : 0;
    return Optional.of(new Result(space.rank(), space.leavesOut(), rounding, faint));
  }

  /** The row space, which the samples then remember. */
  static RowSpace rowSpace(SampleMatrix samples, boolean bias, SearchMonitor monitor) {
    if (samples.knownRowSpace(bias) == null) {
      monitor.enter(SearchMonitor.Stage.RANKING);
      HeapGuard.require("finding the rank", RowSpace.bytes(samples));
    }
    return samples.rowSpace(bias, monitor::step);
  }
}
