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

  /** Between two looks at the monitor, so many sets are added. */
  private static final int SETS_A_STEP = 1 << 16;

  private final HammingProblem hamming;
  private final SearchMonitor monitor;
  private final LowBitTables tables;
  private final int count;

  /** What the slacks gain where weight j turns to -1, at 2 j + 1, or back, at 2 j. */
  private final byte[][] columns;

  /** The vectors visited so far, by the number of patterns that they store. */
  private final long[] stored;

  ErrorCount(HammingProblem hamming, SearchMonitor monitor) {
    this.hamming = hamming;
    this.monitor = monitor;
    count = hamming.centres.length;
    tables = new LowBitTables(hamming, TABLED);
    stored = new long[GROUP * (count / GROUP + 1)];
    columns = new byte[2 * hamming.dimension][count];
    for (int j = tables.bits; j < hamming.dimension; j++) {
      for (int i = 0; i < count; i++) {
        columns[2 * j][i] = (byte) HammingProblem.entry(hamming.centres[i], j);
        columns[2 * j + 1][i] = (byte) -columns[2 * j][i];
      }
    }
  }

  /** Entry e is the number of vectors with e errors. */
  long[] histogram() {
    int upper = hamming.dimension - tables.bits;
    // Without ties or a margin, -w stores just the patterns that w does not.
    boolean mirrored = upper > 0 && 2 * hamming.radius + 1 == hamming.dimension;
    long settings = 1L << (mirrored ? upper - 1 : upper);
    int parts = (int) Math.min(settings, 1 << 20);
    long each = settings / parts;
    double nanos =
        1e9 * new EnumerationCost(hamming.dimension, count, hamming.radius).ofErrors().seconds();
    Split.over(parts, 1, nanos, (from, to) -> walk(from * each, to * each));

    // Where the lowest weights do not fill their sets, the spare bits have stored nothing.
    stored[0] -= settings * ((long) tables.words * Integer.SIZE - (1 << tables.bits));
    long[] errors = new long[count + 1];
    Arrays.setAll(errors, e -> stored[count - e] + (mirrored ? stored[e] : 0));
    return errors;
  }

  private void walk(long from, long to) {
    int[] starts = new int[GROUP * Math.ceilDiv(count, GROUP)];
    Arrays.fill(starts, LowBitTables.EMPTY);
    int[] planes = new int[BitSetKernels.planes(count) * tables.words];
    long[] part = new long[stored.length];
    byte[] slacks = new byte[count];
    long weights = (from ^ (from >>> 1)) << tables.bits;
    for (int i = 0; i < count; i++) {
      slacks[i] = (byte) tables.slack(i, weights);
    }
    long stride = Math.ceilDiv(SETS_A_STEP, count);
    for (long step = from; step < to; step++) {
      if (step > from) {
        int j = tables.bits + Long.numberOfTrailingZeros(step);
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
      starts[i] = tables.start(i, slacks[i]);
    }
    BIT_SETS.tally(tables.table, starts, tables.words, planes);
    BIT_SETS.histogram(planes, tables.words, part);
  }

  private synchronized void report() {
    monitor.step();
  }

  private synchronized void merge(long[] part) {
    Arrays.setAll(stored, c -> stored[c] + part[c]);
  }
}
