package percap.internal.projection;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import percap.internal.handles.Handles;
import percap.patterns.Samples;

/**
 * Keeps huge columns from drowning the others in every projection. It subtracts from each direction
 * the multiples of earlier ones that clear its entries in those columns, which is Gaussian
 * elimination with partial pivoting. The first n directions span what they did, so no verdict on
 * their projections changes.
 */
final class Elimination {
  /** A column is huge if its standard deviation is so many times the lower quartile of all. */
  private static final double HUGE = 100;

  private final double[] deviations;
  private final long huge;
  private final List<double[]> directions = new ArrayList<>();
  private final List<Integer> pivots = new ArrayList<>();

  /** Each column's standard deviation, and the number of huge ones. */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares it.
  record Sizes(double[] deviations, long huge) {
    static Sizes of(Samples samples) {
      double[] all =
          IntStream.range(0, samples.dimension())
              .mapToDouble(Handles.open(samples).bulk()::deviation)
              .toArray();
      double[] sorted = Arrays.stream(all).filter(size -> size > 0).sorted().toArray();
      return new Sizes(
          all,
          Arrays.stream(sorted)
              .filter(size -> size > HUGE * sorted[(sorted.length - 1) / 4])
              .count());
    }
  }

  Elimination(Sizes sizes) {
    deviations = sizes.deviations;
    huge = sizes.huge;
  }

  /** Reduces the next direction, which is padded, in place. */
  void reduce(double[] direction) {
    for (int k = 0; k < pivots.size(); k++) {
      int pivot = pivots.get(k);
      double[] earlier = directions.get(k);
      DOUBLES.addScaled(-direction[pivot] / earlier[pivot], earlier, direction, deviations.length);
      direction[pivot] = 0;
    }
    if (pivots.size() < huge) {
      int pivot = 0;
      for (int j = 1; j < deviations.length; j++) {
        if (Math.abs(direction[j]) * deviations[j]
            > Math.abs(direction[pivot]) * deviations[pivot]) {
          pivot = j;
        }
      }
      pivots.add(pivot);
      directions.add(direction.clone());
    }
  }
}
