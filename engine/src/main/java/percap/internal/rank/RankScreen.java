package percap.internal.rank;

import java.util.Arrays;
import java.util.stream.IntStream;
import percap.internal.conditioning.ColumnPanels;
import percap.internal.rounding.Tolerances;
import percap.internal.samples.SampleMatrix;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;

/**
 * A quick look at the rank of samples, through one Cholesky factor of a block of them. With each
 * column divided by the largest singular value that its rounding could make, X' X - I has a factor
 * only if every direction is larger than that. A block that passes proves its rank for the whole;
 * one that fails proves nothing.
 *
 * @param tried the vectors that were tested: columns that vary in the block, or else its rows
 * @param passed those that were independent of the ones before
 * @param rank the rank of all the samples about 0, if the block shows that no direction is left to
 *     rounding; otherwise -1
 */
record RankScreen(int tried, int passed, int rank) {
  /** A block has so many more rows than columns, or the reverse, to be well conditioned. */
  private static final double ASPECT = 1.1;

  private static final int SPARE = 16;

  /** Columns are read in runs of this length, where a slice may start. */
  private static final int RUN = 32;

  /** The share of a column's length that a Gram matrix in doubles resolves, with room to spare. */
  private static final double RESOLUTION = 5e-7;

  private static final double NANOS_PER_CUBE = 0.022;

  /** Roughly the time of {@link #whole}, for samples that pass. */
  static double nanos(SampleMatrix samples) {
    return NANOS_PER_CUBE * Math.pow(Math.min(samples.count(), samples.dimension()), 3);
  }

  /** Tests about as many directions as fit in this time. */
  static RankScreen within(
      double nanos, SampleMatrix samples, boolean centred, SearchMonitor monitor) {
    int size = (int) Math.cbrt(nanos / NANOS_PER_CUBE);
    return size < Math.min(samples.count(), samples.dimension())
        ? of(samples, padded(size), size, centred, monitor)
        : spanning(samples, centred, monitor);
  }

  /** Tests all directions. */
  static RankScreen whole(SampleMatrix samples, boolean centred, SearchMonitor monitor) {
    RankScreen block = spanning(samples, centred, monitor);
    // Sparse data has directions that only a few rows or columns show.
    return block.isFull() || block.isLow()
        ? block
        : of(samples, samples.count(), samples.dimension(), centred, monitor);
  }

  boolean isFull() {
    return rank >= 0;
  }

  /** Whether the rank seems to be far below the block's size. */
  boolean isLow() {
    return 4 * passed < 3 * tried;
  }

  private static RankScreen spanning(SampleMatrix samples, boolean centred, SearchMonitor monitor) {
    int size = padded(Math.min(samples.count(), samples.dimension()));
    return of(samples, size, size, centred, monitor);
  }

  private static int padded(int size) {
    return (int) (ASPECT * size) + SPARE;
  }

  private static RankScreen of(
      SampleMatrix samples, int mostRows, int mostColumns, boolean centred, SearchMonitor monitor) {
    int known = samples.knownFullRank(centred);
    if (known >= 0) {
      return new RankScreen(known, known, known);
    }
    RankScreen screen = test(samples, mostRows, mostColumns, centred, monitor);
    if (screen.isFull()) {
      samples.noteFullRank(centred, screen.rank);
    }
    return screen;
  }

  private static RankScreen test(
      SampleMatrix samples, int mostRows, int mostColumns, boolean centred, SearchMonitor monitor) {
    int[] rows = samples.evenlySpaced(mostRows);
    int[] columns = columns(samples.dimension(), mostColumns);
    HeapGuard.require("finding the rank", 2.5 * Double.BYTES * rows.length * columns.length);
    double[][] block = read(samples, rows, columns);
    double[] means = centre(samples, rows, block);
    int[] varying = normalise(samples, columns, block, means);
    int all = samples.bulk().varying();
    boolean offset =
        IntStream.range(0, samples.dimension())
            .anyMatch(j -> samples.bulk().size(j, true) == 0 && samples.mean(j) != 0);
    if (varying.length < rows.length) {
      int[] kept =
          new ColumnPanels(rows.length, varying.length, (i, out) -> gather(block[i], varying, out))
              .factor(-1, 0, monitor)
              .rows;
      int passed = count(kept, varying.length);
      return new RankScreen(varying.length, passed, passed == all ? all + (offset ? 1 : 0) : -1);
    }
    // Centred rows sum to 0, so the mean takes the place of the last one.
    int last = rows.length - 1;
    block[last] = means;
    int[] kept =
        new ColumnPanels(
                varying.length,
                rows.length,
                (j, out) -> {
                  for (int i = 0; i <= last; i++) {
                    out[i] = block[i][varying[j]];
                  }
                })
            .factor(-1, 0, monitor)
            .rows;
    int passed = count(kept, last);
    boolean ownMean = kept[last] >= 0 || offset;
    boolean full = passed == samples.count() - 1 && (ownMean || centred);
    return new RankScreen(last, passed, full ? passed + (ownMean ? 1 : 0) : -1);
  }

  /** About so many columns, in runs from all parts of a row. */
  private static int[] columns(int dimension, int most) {
    int runs = Math.ceilDiv(dimension, RUN);
    int taken = Math.min(runs, Math.ceilDiv(most, RUN));
    return IntStream.range(0, taken)
        .map(k -> RUN * (int) ((long) k * runs / taken))
        .flatMap(first -> IntStream.range(first, Math.min(dimension, first + RUN)))
        .limit(most)
        .toArray();
  }

  private static double[][] read(SampleMatrix samples, int[] rows, int[] columns) {
    double[][] block = new double[rows.length][columns.length];
    double[] run = new double[RUN];
    for (int i = 0; i < rows.length; i++) {
      for (int k = 0; k < columns.length; k += RUN) {
        int width = Math.min(RUN, columns.length - k);
        samples.slice(rows[i], columns[k], columns[k] + width, run);
        System.arraycopy(run, 0, block[i], k, width);
      }
    }
    return block;
  }

  /** Centres the rows and divides each by its size. Returns the mean, as long as all of them. */
  private static double[] centre(SampleMatrix samples, int[] rows, double[][] block) {
    Tolerances tolerances = samples.tolerances();
    int smallest = 0;
    double total = 0;
    for (int i = 0; i < rows.length; i++) {
      smallest = tolerances.row(rows[i]) < tolerances.row(rows[smallest]) ? i : smallest;
      total += Math.pow(tolerances.row(rows[i]), -2);
    }
    // Differences from one row are exactly 0 in a constant column.
    double[] origin = block[smallest].clone();
    double[] means = new double[origin.length];
    for (int i = 0; i < rows.length; i++) {
      double weight = Math.pow(tolerances.row(rows[i]), -2) / total;
      double[] row = block[i];
      for (int j = 0; j < row.length; j++) {
        row[j] -= origin[j];
        means[j] += weight * row[j];
      }
    }
    for (int i = 0; i < rows.length; i++) {
      double inverse = 1 / tolerances.row(rows[i]);
      double[] row = block[i];
      for (int j = 0; j < row.length; j++) {
        row[j] = (row[j] - means[j]) * inverse;
      }
    }
    double length = Math.sqrt(total);
    Arrays.setAll(means, j -> length * (origin[j] + means[j]));
    return means;
  }

  /** Scales the block and the mean, and returns the places of the columns that vary. */
  private static int[] normalise(
      SampleMatrix samples, int[] columns, double[][] block, double[] means) {
    double[] squares = new double[columns.length];
    double[] scales = new double[columns.length];
    Arrays.setAll(scales, k -> inverse(samples.bulk().size(columns[k], true)));
    for (double[] row : block) {
      for (int j = 0; j < row.length; j++) {
        squares[j] += (row[j] * scales[j]) * (row[j] * scales[j]);
      }
    }
    int[] varying = IntStream.range(0, columns.length).filter(k -> squares[k] > 0).toArray();
    double level = Tolerances.noiseLevel(block.length, varying.length);
    Tolerances tolerances = samples.tolerances();
    for (int k : varying) {
      double resolved = RESOLUTION * Math.sqrt(squares[k]) / scales[k];
      scales[k] = 1 / Math.max(level * tolerances.column(columns[k]), resolved);
      means[k] *= scales[k];
    }
    for (double[] row : block) {
      for (int j = 0; j < row.length; j++) {
        row[j] *= scales[j];
      }
    }
    return varying;
  }

  private static double inverse(double size) {
    return size > 0 ? 1 / size : 0;
  }

  private static void gather(double[] row, int[] places, double[] out) {
    for (int k = 0; k < places.length; k++) {
      out[k] = row[places[k]];
    }
  }

  private static int count(int[] kept, int end) {
    return (int) Arrays.stream(kept, 0, end).filter(number -> number >= 0).count();
  }
}
