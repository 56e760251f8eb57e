package percap.volume;

import java.util.Optional;
import java.util.function.IntUnaryOperator;
import percap.internal.numerics.Matching;
import percap.internal.work.Split;
import percap.patterns.Patterns;

/**
 * How two equally large tasks with +-1 inputs differ, bit by bit.
 *
 * @param inputs the share of inputs in which partners differ (Borra 1, 2)
 * @param outputs the share of partners whose labels differ (Borra 5)
 */
public record SetDistance(double inputs, double outputs) {
  /** The best matching takes memory as the square of the patterns, and time up to their cube. */
  public static final int MOST_MATCHED = 10_000;

  /** With pattern i of one as the partner of pattern i of the other. */
  public static SetDistance rowByRow(Patterns first, Patterns second) {
    return new Bits(first, second).distance(i -> i);
  }

  /**
   * With the partners that make the input distance least, and among those the output distance.
   * Empty beyond {@link #MOST_MATCHED} patterns.
   */
  public static Optional<SetDistance> matched(Patterns first, Patterns second) {
    int count = first.count();
    if (count > MOST_MATCHED) {
      return Optional.empty();
    }
    Bits bits = new Bits(first, second);
    int[][] flips = new int[count][count];
    Split.over(
        count,
        1,
        (double) count * count * (1 + first.dimension() / 200.0),
        (from, to) -> {
          for (int i = from; i < to; i++) {
            for (int k = 0; k < count; k++) {
              flips[i][k] = bits.flips(i, k) << 1 | bits.discord(i, k);
            }
          }
        });
    int[] partners =
        Matching.cheapest(count, (i, k) -> (flips[i][k] >> 1) * (count + 1L) + (flips[i][k] & 1));
    return Optional.of(bits.distance(i -> partners[i]));
  }

  private static final class Bits {
    private final Patterns first;
    private final Patterns second;
    private final long[][] left;
    private final long[][] right;

    Bits(Patterns first, Patterns second) {
      if (first.count() != second.count() || first.dimension() != second.dimension()) {
        throw new IllegalArgumentException(
            "the tasks are %d x %d and %d x %d; they must have one shape"
                .formatted(first.count(), first.dimension(), second.count(), second.dimension()));
      }
      this.first = first;
      this.second = second;
      left = pack(first);
      right = pack(second);
    }

    int flips(int i, int k) {
      int flips = 0;
      for (int word = 0; word < left[i].length; word++) {
        flips += Long.bitCount(left[i][word] ^ right[k][word]);
      }
      return flips;
    }

    int discord(int i, int k) {
      return first.label(i) == second.label(k) ? 0 : 1;
    }

    SetDistance distance(IntUnaryOperator partner) {
      double flips = 0;
      double discordant = 0;
      for (int i = 0; i < left.length; i++) {
        flips += flips(i, partner.applyAsInt(i));
        discordant += discord(i, partner.applyAsInt(i));
      }
      return new SetDistance(
          flips / ((double) left.length * first.dimension()), discordant / left.length);
    }

    private static long[][] pack(Patterns patterns) {
      double[] row = new double[patterns.dimension()];
      long[][] bits = new long[patterns.count()][Math.ceilDiv(row.length, Long.SIZE)];
      for (int i = 0; i < bits.length; i++) {
        patterns.row(i, row);
        for (int j = 0; j < row.length; j++) {
          if (Math.abs(row[j]) != 1) {
            throw new IllegalArgumentException(
                "input " + j + " of pattern " + i + " is not +1 or -1");
          }
          bits[i][j / Long.SIZE] |= (row[j] == patterns.label(i) ? 1L : 0L) << j;
        }
      }
      return bits;
    }
  }
}
