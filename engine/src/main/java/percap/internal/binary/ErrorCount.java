package percap.internal.binary;

import static percap.internal.kernel.BitSetKernels.GROUP;
import static percap.internal.kernel.Kernels.BIT_SETS;

import java.util.Arrays;
import percap.internal.kernel.BitSetKernels;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Split;

/**
 * Counts the errors of every weight vector. The upper weights go through a Gray code, so that a
 * step adds one column to the slacks. These pick a set of {@link LowBitTables} for each pattern,
 * and adding the sets gives the number of stored patterns for all the lowest weights at once.
 */
final class ErrorCount {
  /** The most weights to take from tables. */
  static final int TABLED = 13;

  /** Between two looks at the activity, so many sets are added. */
  private static final int SETS_A_STEP = 1 << 16;

  private final HammingProblem balls;
  private final SearchMonitor activity;
  private final LowBitTables completions;
  private final int count;

  /** What the slacks gain where weight j turns to -1, at 2 j + 1, or back, at 2 j. */
  private final byte[][] columns;

  /** The vectors visited so far, by the number of patterns that they store. */
  private final long[] stored;

  ErrorCount(HammingProblem balls, SearchMonitor activity) {
    this.balls = balls;
    this.activity = activity;
    count = balls.centres.length;
    completions = new LowBitTables(balls, TABLED);
    stored = new long[GROUP * (count / GROUP + 1)];
    columns = new byte[2 * balls.dimension][count];
    for (int j = completions.bits; j < balls.dimension; j++) {
      for (int i = 0; i < count; i++) {
        columns[2 * j][i] = (byte) HammingProblem.entry(balls.centres[i], j);
        columns[2 * j + 1][i] = (byte) -columns[2 * j][i];
      }
    }
  }

  /** Entry e is the number of vectors with e errors. */
  long[] histogram() {
    int upper = balls.dimension - completions.bits;
    // Without ties or a margin, -w stores just the patterns that w does not.
    boolean mirrored = upper > 0 && 2 * balls.radius + 1 == balls.dimension;
    long settings = 1L << (mirrored ? upper - 1 : upper);
    int parts = (int) Math.min(settings, 1 << 20);
    long each = settings / parts;
    double nanos =
        1e9 * new EnumerationCost(balls.dimension, count, balls.radius).ofErrors().seconds();
    Split.over(parts, 1, nanos, (from, to) -> walk(from * each, to * each));

    // Where the lowest weights do not fill their sets, the spare bits have stored nothing.
    stored[0] -= settings * ((long) completions.words * Integer.SIZE - (1 << completions.bits));
    long[] errors = new long[count + 1];
    Arrays.setAll(errors, e -> stored[count - e] + (mirrored ? stored[e] : 0));
    return errors;
  }

  private void walk(long from, long to) {
    int[] starts = new int[GROUP * Math.ceilDiv(count, GROUP)];
    Arrays.fill(starts, LowBitTables.EMPTY);
    int[] planes = new int[BitSetKernels.planes(count) * completions.words];
    long[] part = new long[stored.length];
    byte[] slacks = new byte[count];
    long weights = (from ^ (from >>> 1)) << completions.bits;
    for (int i = 0; i < count; i++) {
      slacks[i] = (byte) completions.slack(i, weights);
    }
    long stride = Math.ceilDiv(SETS_A_STEP, count);
    for (long step = from; step < to; step++) {
      if (step > from) {
        int j = completions.bits + Long.numberOfTrailingZeros(step);
        weights ^= 1L << j;
        add(columns[2 * j + (int) ((weights >>> j) & 1)], slacks);
      }
      visit(slacks, starts, planes, part);
      if (step % stride == 0) {
        report();
      }
    }
    merge(part);
  }

  private static void add(byte[] column, byte[] slacks) {
    for (int i = 0; i < slacks.length; i++) {
      slacks[i] += column[i];
    }
  }

  private void visit(byte[] slacks, int[] starts, int[] planes, long[] part) {
    for (int i = 0; i < count; i++) {
      starts[i] = completions.start(i, slacks[i]);
    }
    BIT_SETS.tally(completions.table, starts, completions.words, planes);
    BIT_SETS.histogram(planes, completions.words, part);
  }

  private synchronized void report() {
    activity.step();
  }

  private synchronized void merge(long[] part) {
    Arrays.setAll(stored, c -> stored[c] + part[c]);
  }
}
