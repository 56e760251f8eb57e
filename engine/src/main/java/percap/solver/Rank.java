package percap.solver;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import percap.internal.handles.Handles;
import percap.internal.rank.RankSearch;
import percap.internal.work.SearchMonitor;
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
  /**
   * Finds the rank, in up to about the time of a verdict near the threshold.
   *
   * @param bias whether the questions have a bias, which makes them about the samples' mean
   */
  public static Rank of(Samples samples, boolean bias) {
    return of(RankSearch.of(Handles.open(samples), bias, SearchMonitor.current()));
  }

  /**
   * The rank, if a search has found it, or if it costs little beside packing the samples. It is
   * empty if they are taken literally.
   */
  public static Optional<Rank> ifCheap(Samples samples, boolean bias) {
    return ifCheap(samples, bias, Duration.ZERO);
  }

  /**
   * The same, if finding it is expected to take no more than so much time beyond that. The time
   * comes from a model and not from a clock, so the answer does not vary between runs.
   */
  public static Optional<Rank> ifCheap(Samples samples, boolean bias, Duration allowed) {
    double nanos = 1e9 * allowed.toSeconds() + allowed.toNanosPart();
    return RankSearch.ifCheap(Handles.open(samples), bias, nanos, SearchMonitor.current())
        .map(Rank::of);
  }

  private static Rank of(RankSearch.Result found) {
    return new Rank(found.value(), found.leavesOut(), found.rounding(), found.faint());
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
