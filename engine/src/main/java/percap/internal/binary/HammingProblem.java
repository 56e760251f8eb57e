package percap.internal.binary;

import java.util.Arrays;
import percap.proof.Problem;
import percap.proof.ProofChecker;

/**
 * A problem of +-1 weights, in whole numbers. Weights and folded patterns are longs with a set bit
 * for -1, and the field is N less twice their Hamming distance. So the weights that store a pattern
 * are a ball around it, and the solutions are what all balls have in common.
 */
final class HammingProblem {
  final int dimension;

  /** The largest distance at which a pattern is stored; -1 if kappa is out of reach. */
  final int radius;

  final long[] centres;

  private HammingProblem(int dimension, int radius, long[] centres) {
    this.dimension = dimension;
    this.radius = radius;
    this.centres = centres;
  }

  static HammingProblem of(Problem problem) {
    int dimension = problem.patterns().dimension();
    if (problem.bias()) {
      throw new IllegalArgumentException("binary weights take no bias");
    }
    if (dimension > Enumeration.LARGEST_DIMENSION) {
      throw new IllegalArgumentException(
          "N is " + dimension + "; binary weights allow at most " + Enumeration.LARGEST_DIMENSION);
    }
    long[] centres = new long[problem.count()];
    double[] row = new double[dimension];
    for (int i = 0; i < centres.length; i++) {
      problem.patterns().row(i, row);
      for (int j = 0; j < dimension; j++) {
        if (Math.abs(row[j]) != 1) {
          throw new IllegalArgumentException(
              "input %d of pattern %d is %s; binary weights need inputs of +1 or -1"
                  .formatted(j, i, row[j] * problem.patterns().label(i)));
        }
        centres[i] |= row[j] < 0 ? 1L << j : 0;
      }
    }
    return new HammingProblem(dimension, radius(dimension, problem.kappa()), centres);
  }

  /** A kappa that only its rounding puts below a stability, as 0.6 is below 3/5, ties with it. */
  static int radius(int dimension, double kappa) {
    double tie = Math.min(dimension, kappa * Math.sqrt(dimension) * (1 + ProofChecker.TOLERANCE));
    return Math.floorDiv(dimension - (int) tie - 1, 2);
  }

  /** The first {@code count} balls, each once, in ascending order. */
  HammingProblem distinct(int count) {
    return new HammingProblem(
        dimension, radius, Arrays.stream(centres, 0, count).sorted().distinct().toArray());
  }

  /** Of {@link #distinct} balls: whether one is empty, or two have opposite centres. */
  boolean plainlyDisjoint() {
    long all = (1L << dimension) - 1;
    return radius < 0
        || Arrays.stream(centres).anyMatch(x -> Arrays.binarySearch(centres, x ^ all) >= 0);
  }

  /**
   * The radius of a ball for the vectors whose number of -1 has this parity. That decides the
   * parity of their distance, so about half of the balls shrink by one.
   */
  int radius(int ball, int parity) {
    return radius - ((radius + Long.bitCount(centres[ball]) + parity) & 1);
  }

  /** The number of patterns that these weights store before their first error. */
  int storedPrefix(long weights) {
    int count = 0;
    while (count < centres.length && Long.bitCount(weights ^ centres[count]) <= radius) {
      count++;
    }
    return count;
  }

  /** +1 or -1. */
  static int entry(long bits, int input) {
    return 1 - 2 * (int) ((bits >>> input) & 1);
  }
}
