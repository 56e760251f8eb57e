package percap.proof;

import percap.patterns.BitPatterns;
import percap.patterns.Patterns;

/**
 * The sums that proofs are checked by, each beside the sum of its terms' magnitudes. Every term is
 * rounded at most once before it is added; the order of adding is free.
 */
sealed interface Sums permits EntrySums, SignSums {
  static Sums of(Patterns patterns) {
    return patterns instanceof BitPatterns bits ? new SignSums(bits) : new EntrySums(patterns);
  }

  /** The fewest patterns whose fields are worth a call. */
  default int step() {
    return 1;
  }

  /** Adds x . w and |x| . |w| to the entries of the patterns from {@code from} up to {@code to}. */
  void addFields(double[] weights, int from, int to, double[] fields, double[] magnitudes);

  /**
   * Sums over the patterns from {@code from} up to {@code to} whose multipliers are positive.
   *
   * @param first the first of {@code width} inputs, a multiple of 32
   */
  Columns columns(double[] multipliers, int from, int to, int first, int width);

  /** For each input, three sums over patterns: of l x, of l |x| and of x^2. */
  final class Columns {
    final double[] sums;
    final double[] magnitudes;
    final double[] squares;

    Columns(int width) {
      sums = new double[width];
      magnitudes = new double[width];
      squares = new double[width];
    }

    /** Adds sums that start at this input. */
    void add(Columns part, int first) {
      for (int j = 0; j < part.sums.length; j++) {
        sums[first + j] += part.sums[j];
        magnitudes[first + j] += part.magnitudes[j];
        squares[first + j] += part.squares[j];
      }
    }
  }
}
