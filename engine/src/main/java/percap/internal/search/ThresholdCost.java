package percap.internal.search;

import percap.internal.activeset.NearestPoint;
import percap.internal.descent.BracketWidth;
import percap.internal.kernel.Kernels;
import percap.internal.matrix.PatternMatrix;
import percap.internal.work.CostEstimate;

/**
 * A model of what a {@link ThresholdSearch} takes on independent patterns, fitted to timed runs.
 */
public final class ThresholdCost {
  /** For the vectors of all minimisers together, for each pattern and each input. */
  private static final double VECTOR_BYTES = 250;

  private ThresholdCost() {}

  /** For a threshold near {@code guess}; {@code binary} says that the inputs are +-1. */
  public static CostEstimate of(
      int guess, int group, int width, int dimension, boolean binary, double kappa) {
    long drawn = (long) group * ThresholdSearch.lookAhead(guess, width);
    int aimed = BracketWidth.aimed(width, guess, dimension);
    double active = Math.min(drawn, dimension);
    // Bits are held for both products, and an exact search adds a sketch.
    double copies = binary ? (aimed == 1 ? 4 : 2) : (aimed == 1 ? 1.25 : 1);
    double bytes =
        copies * PatternMatrix.bytes(drawn, dimension, binary)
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
    return new CostEstimate(
        (long) bytes, (nanos * CostEstimate.slowdown() + entries * (binary ? 2 : 6)) / 1e9);
  }

  /** The factor, its border, the tableau, and the blocks of patterns that they are made from. */
  private static double factorBytes(double patterns, int dimension, boolean binary) {
    double active = patterns + Kernels.PAD;
    double working = NearestPoint.workingSetSize(patterns);
    return 4 * Math.pow(active + working, 2)
        + (active + working) * dimension * (binary ? 0.125 : 8);
  }
}
