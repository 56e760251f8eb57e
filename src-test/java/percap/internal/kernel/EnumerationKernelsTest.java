package percap.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.internal.kernel.BitSetKernels.GROUP;
import static percap.internal.kernel.ShortKernels.ONE;
import static percap.internal.kernel.ShortKernels.SIDE;
import static percap.internal.kernel.ShortKernels.STEP_BITS;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("backend")
class EnumerationKernelsTest {
  private static final int[] BIT_SETS = {1, 7, 8, 9, 26, 31, 32, 33, 64, 300};

  @Test
  void twinsAgreeColdAndCompiledAndThenAllocateNothing() {
    compareTwins();
    Workload hot = new Workload(40, 1);
    assertThat(Allocation.onceCompiled(2000, () -> hot.run(Kernels.BACKEND))).isZero();
    compareTwins();
  }

  @Test
  void theHistogramCountsTheSetsThatHoldEachElement() {
    for (int sets : BIT_SETS) {
      Workload work = new Workload(sets, sets);
      work.run(Kernels.BACKEND);
      long[] expected = new long[work.histogram.length];
      for (int element = 0; element < work.words * Integer.SIZE; element++) {
        int count = 0;
        for (int start : work.starts) {
          count += (work.table[start + element / Integer.SIZE] >>> element) & 1;
        }
        expected[count]++;
      }
      assertThat(work.histogram).as("%d sets", sets).isEqualTo(expected);
    }
  }

  private static void compareTwins() {
    for (int seed = 0; seed < 60; seed++) {
      Workload expected = new Workload(BIT_SETS[seed % BIT_SETS.length], seed);
      Workload actual = new Workload(BIT_SETS[seed % BIT_SETS.length], seed);
      expected.run(Backend.scalar());
      actual.run(Kernels.BACKEND);
      assertThat(actual.results()).as("seed %d", seed).isEqualTo(expected.results());
    }
  }

  /** One call of every kernel, on values of a size that the seed picks, up to the extremes. */
  private static final class Workload {
    final int words;
    final int[] table;
    final int[] starts;
    final int[] few;
    final int[] common;
    final int[] planes;
    final long[] histogram;
    final long chosen;
    final int step;
    final short steep;
    final short[] tile;
    final short[] slopes;
    final short[] sums;
    final short[] start = new short[SIDE];
    final short[] point = new short[SIDE];
    final short[] clipped = new short[SIDE];
    final short[] moves = new short[SIDE];
    final int[] clipTotals = new int[2];
    final int[] roomTotals = new int[2];
    final long[] returned = new long[3];
    private final Random random;

    Workload(int sets, int seed) {
      random = new Random(seed);
      words = Kernels.PAD * (1 + (seed + 3) % 7);
      table = random.ints((sets + 1L) * words).toArray();
      Arrays.fill(table, 0, words, 0);
      // Some elements are in every set, so that the highest count occurs.
      for (int set = 1; set <= sets; set++) {
        table[set * words] |= 0x80000001;
      }
      starts = new int[GROUP * Math.ceilDiv(sets, GROUP)];
      Arrays.setAll(starts, i -> i < sets ? (i + 1) * words : 0);
      few = Arrays.copyOf(starts, Math.min(sets, 5));
      common = new int[words];
      planes = random.ints((long) BitSetKernels.planes(sets) * words).toArray();
      histogram = new long[GROUP * (sets / GROUP + 1)];

      int largest = new int[] {3, 700, Short.MAX_VALUE}[seed % 3];
      chosen = seed % 4 == 0 ? -1 : random.nextLong();
      step = seed % 5 == 0 ? 1 << STEP_BITS : random.nextInt(500);
      steep = (short) random.nextInt(largest + 1);
      tile = shorts(SIDE * SIDE, largest);
      slopes = shorts(SIDE, largest);
      sums = shorts(SIDE, largest);
      for (int j = 0; j < SIDE; j++) {
        start[j] = (short) Math.clamp(random.nextInt(-ONE - 8, ONE + 12), -ONE, ONE + 1);
      }
    }

    void run(Backend backend) {
      returned[0] = backend.sets().intersect(table, few, common);
      backend.sets().tally(table, starts, words, planes);
      backend.sets().histogram(planes, words, histogram);
      backend.shorts().addRows(tile, chosen, slopes, sums);
      returned[1] = backend.shorts().clip(slopes, clipped, clipTotals);
      System.arraycopy(start, 0, point, 0, SIDE);
      backend.shorts().headroom(slopes, point, roomTotals);
      returned[2] = backend.shorts().climb(slopes, step, steep, point, moves);
    }

    Object[] results() {
      return new Object[] {
        returned, common, planes, histogram, sums, clipped, clipTotals, roomTotals, point, moves
      };
    }

    private short[] shorts(int length, int largest) {
      short[] values = new short[length];
      for (int i = 0; i < length; i++) {
        values[i] =
            (short) Math.clamp(random.nextInt(-2 * largest, 2 * largest), -largest, largest);
      }
      return values;
    }
  }
}
