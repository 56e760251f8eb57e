package percap.internal.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import percap.internal.handles.Handles;
import percap.internal.samples.AffinePatterns;
import percap.internal.samples.SampleMatrix;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.Verdict.Separable;

/**
 * Finds the size of the columns that decide a margin. Larger columns cannot separate the rows by
 * themselves, and smaller ones add next to nothing. So the columns are taken from the largest down,
 * in groups of about one size, and bisection finds the first group with which they separate.
 */
final class DecidingColumns {
  /** The sizes within a group differ by less than this factor. */
  private static final double GROUP = 8;

  private DecidingColumns() {}

  /** The median size in that group; in the last one, if no earlier one will do. */
  static double size(Problem problem, double[] sizes, SearchMonitor monitor) {
    int[] order =
        IntStream.range(0, sizes.length)
            .filter(j -> sizes[j] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(j -> -sizes[j]))
            .mapToInt(j -> j)
            .toArray();
    List<Integer> starts = new ArrayList<>(List.of(0));
    for (int k = 1; k < order.length; k++) {
      if (GROUP * sizes[order[k]] < sizes[order[starts.getLast()]]) {
        starts.add(k);
      }
    }
    starts.add(order.length);
    int low = 0;
    int high = starts.size() - 2;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (separate(problem, Arrays.copyOf(order, starts.get(middle + 1)), monitor)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return sizes[order[(starts.get(low) + starts.get(low + 1)) / 2]];
  }

  private static boolean separate(Problem problem, int[] columns, SearchMonitor monitor) {
    AffinePatterns patterns = (AffinePatterns) Handles.open(problem.patterns());
    double[] row = new double[patterns.dimension()];
    SampleMatrix chosen =
        SampleMatrix.of(
            patterns.count(),
            columns.length,
            (i, out) -> {
              patterns.samples().row(i, row);
              for (int k = 0; k < columns.length; k++) {
                out[k] = row[columns[k]];
              }
            });
    Problem part =
        new Problem(
            Handles.wrap(patterns.relabel(chosen)),
            problem.count(),
            0,
            problem.bias(),
            problem.domain());
    return RowGeneration.decide(part, monitor) instanceof Separable;
  }
}
