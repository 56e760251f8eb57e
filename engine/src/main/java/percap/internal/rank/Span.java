package percap.internal.rank;

import java.time.Duration;
import percap.internal.handles.Handles;
import percap.internal.samples.SampleMatrix;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;

/**
 * How many directions samples span about their mean, beyond their rounding. It is safe on any
 * thread. It finds the rank only once a number that may exceed it is asked about.
 */
public final class Span {
  /** The time that the first look at the rank may take, for each entry. */
  private static final double SCREEN_NANOS = 5;

  /** The time that the whole rank may take, beside the many verdicts of an experiment. */
  public static final Duration RANK_TIME = Duration.ofMillis(40);

  private final SampleMatrix samples;

  /** The span lies between these. */
  private int least = -1;

  private int most;
  private boolean low;

  public Span(Samples given) {
    samples = Handles.open(given);
    most = Math.clamp(samples.bulk().varying(), 1, Math.max(1, samples.count() - 1));
  }

  /** The smaller of this number and the span, which counts as at least 1. */
  public synchronized int limit(int wanted, SearchMonitor monitor) {
    screen(monitor);
    if (least < Math.min(wanted, most)) {
      if (!RankScreen.whole(samples, true, monitor).isFull()) {
        most = Math.max(1, RankSearch.rowSpace(samples, true, monitor).size());
      }
      least = most;
    }
    return Math.min(wanted, most);
  }

  /** Whether a first look has found directions to leave out. Rounding errors may then part ties. */
  public synchronized boolean isLow(SearchMonitor monitor) {
    screen(monitor);
    return low;
  }

  private void screen(SearchMonitor monitor) {
    if (least >= 0) {
      return;
    }
    if (samples.areLiteral()) {
      least = most;
      return;
    }
    double nanos = SCREEN_NANOS * samples.count() * samples.dimension();
    RankScreen screen = RankScreen.within(nanos, samples, true, monitor);
    double allowed = screen.isLow() ? Double.POSITIVE_INFINITY : RANK_TIME.toNanos();
    low =
        RankSearch.ifCheap(samples, true, allowed, monitor)
            .filter(RankSearch.Result::leavesOut)
            .isPresent();
    least = screen.passed();
  }
}
