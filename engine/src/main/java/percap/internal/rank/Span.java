package percap.internal.rank;

import java.util.Optional;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;
import percap.solver.Rank;

/**
 * How many directions samples span about their mean, beyond their rounding. For the engine's own
 * use, on any thread. It finds the rank only once a number that may exceed it is asked about.
 */
public final class Span {
  /** The time that the first look at the rank may take, for each entry. */
  private static final double SCREEN_NANOS = 5;

  /** The time that the whole rank may take, beside the many verdicts of an experiment. */
  private static final double RANK_NANOS = 4e7;

  private final Samples samples;

  /** The span lies between these. */
  private int least = -1;

  private int most;
  private boolean low;

  public Span(Samples samples) {
    this.samples = samples;
    most = Math.clamp(samples.bulk().varying(), 1, Math.max(1, samples.count() - 1));
  }

  /** The smaller of this number and the span, which counts as at least 1. */
  public synchronized int limit(int wanted, SearchMonitor activity) {
    screen(activity);
    if (least < Math.min(wanted, most)) {
      if (!RankScreen.whole(samples, true, activity).isFull()) {
        most = Math.max(1, Rank.rowSpace(samples, true, activity).size());
      }
      least = most;
    }
    return Math.min(wanted, most);
  }

  /** Whether a first look has found directions to leave out. Rounding errors may then part ties. */
  public synchronized boolean isLow(SearchMonitor activity) {
    screen(activity);
    return low;
  }

  /** The rank, if it has been needed or costs little. */
  public Optional<Rank> rank(SearchMonitor activity) {
    return Rank.ifCheap(samples, true, RANK_NANOS, activity);
  }

  private void screen(SearchMonitor activity) {
    if (least >= 0) {
      return;
    }
    if (samples.areLiteral()) {
      least = most;
      return;
    }
    double nanos = SCREEN_NANOS * samples.count() * samples.dimension();
    RankScreen screen = RankScreen.within(nanos, samples, true, activity);
    double allowed = screen.isLow() ? Double.POSITIVE_INFINITY : RANK_NANOS;
    low = Rank.ifCheap(samples, true, allowed, activity).filter(Rank::leavesOut).isPresent();
    least = screen.passed();
  }
}
