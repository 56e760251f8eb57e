package percap.manifold;

import java.util.BitSet;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;
import percap.solver.Activity;
import percap.solver.Separability;
import percap.solver.Threshold;

/**
 * Finds the fewest projections that separate one dichotomy, in growing strides and by bisection.
 */
final class CriticalSearch {
  /** Critical dimensions scatter by about this share. */
  private static final double FIRST_STRIDE = 0.05;

  private final Samples samples;
  private final int[] labels;
  private final Projector.Projection projection;
  private final Activity activity;

  /** So many projections keep all that the samples span, so the samples stand in for them. */
  private final int full;

  private @Nullable Verdict inFull;

  CriticalSearch(
      Samples samples, int[] labels, Projector.Projection projection, Activity activity) {
    this.samples = samples;
    this.labels = labels;
    this.projection = projection;
    this.activity = activity;
    full = Math.min(samples.dimension(), samples.count() - 1);
  }

  /** Here {@code low} is not separable, and {@code high} is. The guess changes only the time. */
  Threshold from(int guess) {
    BitSet telling = new BitSet();
    int low = 0;
    int high = Integer.MAX_VALUE;
    int probe = Math.min(guess, full);
    int probes = 0;
    boolean undecided = false;
    for (double stride = FIRST_STRIDE * probe;
        low + 1 < high && low < full && !undecided;
        stride *= 2) {
      probes++;
      switch (probe == full ? inFull() : decide(projection.first(probe), telling)) {
        case Separable _ -> high = probe;
        case NotSeparable _ -> low = probe;
        case Undecided _ -> undecided = true;
      }
      // The samples themselves are dear to decide, so they wait until the trial looks hopeless.
      if (high > full && (undecided || low > 2L * guess) && inFull() instanceof NotSeparable) {
        return new Threshold(full, OptionalInt.empty(), false, probes);
      }
      int move = (int) Math.min(full, Math.ceil(stride));
      if (high > full) {
        probe = Math.min(full, low + move);
      } else {
        probe = Math.max((low + high) >>> 1, low > 0 ? 0 : high - move);
      }
    }
    return new Threshold(
        low, high > full ? OptionalInt.empty() : OptionalInt.of(high), undecided, probes);
  }

  private Verdict inFull() {
    if (inFull == null) {
      inFull = decide(samples, new BitSet());
    }
    return inFull;
  }

  private Verdict decide(Samples seen, BitSet rows) {
    return Separability.decide(Problem.of(seen.labelled(labels)).withBias(), rows, activity);
  }
}
