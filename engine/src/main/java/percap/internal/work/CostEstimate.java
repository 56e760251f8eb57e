package percap.internal.work;

import percap.internal.kernel.Kernels;
import percap.internal.search.ThresholdSearch;
import percap.patterns.Patterns;
import percap.solver.PerceptronRule;

/**
 * What one search takes, the patterns included.
 *
 * @param bytes the most memory that it holds at once
 * @param seconds on one core; a model of independent patterns, which is good to a small factor
 */
public record CostEstimate(long bytes, double seconds) {
  /** For the vectors of all minimisers together, for each pattern and each input. */
  private static final double VECTOR_BYTES = 250;

  /** A {@link ThresholdSearch} with these settings, for a threshold near {@code guess}. */
  public static CostEstimate ofThreshold(
      int guess, int group, int width, int dimension, boolean binary, double kappa) {
    long drawn = (long) group * ThresholdSearch.lookAhead(guess, width);
    int aimed = ThresholdSearch.width(width, guess, dimension);
    double active = Math.min(drawn, dimension);
    // Bits are held for both products, and an exact search adds a sketch.
    double copies = binary ? (aimed == 1 ? 4 : 2) : (aimed == 1 ? 1.25 : 1);
    double bytes =
        copies * Patterns.bytes(drawn, dimension, binary)
            + VECTOR_BYTES * (drawn + dimension)
            + factorBytes(
                aimed == 1 ? active : Math.min(active, ThresholdSearch.SMALL_FACTOR),
                dimension,
                binary);

    double entries = (double) group * guess * dimension;
    double iteration = entries * (binary ? 0.011 : 0.2) + 3.0 * (drawn + dimension);
    double nanos;
    if (aimed == 1) {
      double support = Math.min(dimension, (kappa > 0 ? 0.7 : 1) * group * guess);
      nanos =
          9 * Math.sqrt(support) * iteration
              + 8e8 * Math.pow(support / 4000, 2.6)
              + (binary ? 0 : 0.016 * support * support * dimension);
    } else {
      nanos = (kappa > 0.01 ? 18 : 38) * Math.sqrt((double) guess / aimed) * iteration;
    }
    return new CostEstimate((long) bytes, (nanos * slowdown() + entries * (binary ? 2 : 6)) / 1e9);
  }

  /** The {@link PerceptronRule} on so many patterns, which it fails to learn. */
  public static CostEstimate ofTraining(
      int count, int dimension, boolean binary, double kappa, int maxEpochs) {
    double update = 10 + count * (binary ? 0.03 : 0.15);
    double overlaps = (double) count * count * dimension * (binary ? 0.001 : 0.02);
    return new CostEstimate(
        PerceptronRule.bytes(count, dimension, binary, kappa, maxEpochs),
        (0.1 * count * maxEpochs * update + overlaps) * slowdown() / 1e9);
  }

  /** The factor, its border, the tableau, and the blocks of patterns that they are made from. */
  private static double factorBytes(double patterns, int dimension, boolean binary) {
    double active = patterns + Kernels.PAD;
    double working = workingSetSize(patterns);
    return 4 * Math.pow(active + working, 2)
        + (active + working) * dimension * (binary ? 0.125 : 8);
  }

  /** The largest working set that is planned for, if so many patterns can be active. */
  public static double workingSetSize(double patterns) {
    double active = patterns + Kernels.PAD;
    return Math.min(2 * active, 64 + 4 * Math.pow(active, 0.75));
  }

  /** The times are for 16 lanes. */
  public static double slowdown() {
    return Math.pow((double) Kernels.PAD / Kernels.BACKEND.lanes(), 0.8);
  }
}
