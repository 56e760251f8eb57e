package percap.internal.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MatchingTest {
  @Test
  void itsCostIsTheLeastOverAllSubsets() {
    Random random = new Random(1);
    for (int trial = 0; trial < 500; trial++) {
      int size = 1 + random.nextInt(9);
      int range = 1 + random.nextInt(50);
      int[][] costs = new int[size][];
      Arrays.setAll(costs, _ -> random.ints(size, 0, range).toArray());
      int[] columns = Matching.cheapest(size, (row, column) -> costs[row][column]);
      assertThat(columns).hasSize(size).doesNotHaveDuplicates();
      assertThat(IntStream.range(0, size).map(row -> costs[row][columns[row]]).sum())
          .isEqualTo(least(costs));
    }
  }

  /** The cheapest way to give the first rows each set of columns. */
  private static int least(int[][] costs) {
    int[] best = new int[1 << costs.length];
    for (int set = 1; set < best.length; set++) {
      best[set] = Integer.MAX_VALUE;
      for (int column = 0; column < costs.length; column++) {
        if ((set >> column & 1) == 1) {
          int cost = best[set ^ (1 << column)] + costs[Integer.bitCount(set) - 1][column];
          best[set] = Math.min(best[set], cost);
        }
      }
    }
    return best[best.length - 1];
  }
}
