package percap.internal.projection;

import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import percap.internal.handles.Handles;
import percap.internal.rank.RankGuard;
import percap.internal.rank.Span;
import percap.internal.search.RowGeneration;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;
import percap.solver.Threshold;

/**
 * Finds the fewest projections that separate one dichotomy, in growing strides and by bisection.
 */
final class CriticalSearch {
  /** Critical dimensions scatter by about this share. */
  private static final double FIRST_STRIDE = 0.05;

  /** A margin below this share of the projections' length may be made of rounding errors. */
  private static final double THIN = 1e-7;

  private static final int OPEN = Integer.MAX_VALUE;

  private final Samples samples;
  private final int[] labels;
  private final Projector.Projection projection;
  private final SearchMonitor monitor;

  /** As many projections as this keep all that the samples have, so the samples stand in. */
  private final Span span;

  private @Nullable Verdict inFull;

  CriticalSearch(
      Samples samples,
      Span span,
      int[] labels,
      Projector.Projection projection,
      SearchMonitor monitor) {
    this.samples = samples;
    this.labels = labels;
    this.projection = projection;
    this.monitor = monitor;
    this.span = span;
  }

  /** Here {@code low} is not separable, and {@code high} is. The guess changes only the time. */
  Threshold from(int guess) {
    // Projections are taken literally, and at low rank their errors could part classes that touch.
    if (span.isLow(monitor) && inFull() instanceof NotSeparable) {
      return bracket(
          allDimensions(samples.count(), samples.dimension()), OptionalInt.empty(), false, 1);
    }
    BitSet telling = new BitSet();
    int low = 0;
    int high = OPEN;
    int probe = span.limit(guess, monitor);
    int probes = 0;
    boolean undecided = false;
    for (double stride = FIRST_STRIDE * probe; low + 1 < high && !undecided; stride *= 2) {
      probes++;
      boolean full = span.limit(probe + 1, monitor) == probe;
      switch (full ? inFull() : decide(projection.first(probe), telling)) {
        case Separable _ -> high = probe;
        case NotSeparable _ -> low = probe;
        case Undecided _ -> undecided = true;
      }
      // The samples themselves are dear to decide, so they wait until the trial looks hopeless.
      if (high == OPEN
          && (inFull != null || undecided || low > 2L * guess)
          && inFull() instanceof NotSeparable) {
        return bracket(
            allDimensions(samples.count(), samples.dimension()),
            OptionalInt.empty(),
            false,
            probes);
      }
      int move = (int) Math.min(samples.dimension(), Math.ceil(stride));
      if (high == OPEN) {
        probe = span.limit(low + move, monitor);
      } else {
        probe = Math.max((low + high) >>> 1, low > 0 ? 0 : high - move);
      }
    }
    return bracket(
        low, high == OPEN ? OptionalInt.empty() : OptionalInt.of(high), undecided, probes);
  }

  private static Threshold bracket(int low, OptionalInt high, boolean undecided, int probes) {
    return new Threshold(low, high, undecided, probes, Optional.empty(), Optional.empty());
  }

  /** The number of projections that a censored trial is known not to be separable in. */
  static int allDimensions(int rows, int features) {
    return Math.min(features, rows - 1);
  }

  private Verdict inFull() {
    if (inFull == null) {
      inFull = RankGuard.decide(problem(samples), monitor);
    }
    return inFull;
  }

  private Verdict decide(Samples seen, BitSet rows) {
    Problem problem = problem(seen);
    Verdict verdict = RowGeneration.decide(problem, rows, monitor);
    // Projecting rounds too, so a thin margin counts only if the samples themselves have one.
    boolean thin =
        verdict instanceof Separable proof
            && ProofChecker.lowestStability(proof, problem)
                < THIN * Handles.open(problem.patterns()).length();
    return thin && inFull() instanceof NotSeparable conflict ? conflict : verdict;
  }

  private Problem problem(Samples seen) {
    return Problem.of(seen.labelled(labels)).withBias();
  }
}
