package percap.internal.checking;

import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.PatternMatrix;

/**
 * The sums that proofs are checked by, each beside the sum of its terms' magnitudes. Every term is
 * rounded at most once before it is added; the order of adding is free.
 */
public sealed interface Sums permits EntrySums, SignSums {
  /** Entries of a pattern that are read at a time, to stay in the cache. */
  int SLICE = 512;

  /** Sums over patterns go by blocks, so that a million of them round like two thousand. */
  int BLOCK = 1024;

  /** Numbers outside these bounds could overflow or underflow when they are squared. */
  double SMALLEST = 1e-140;

  double LARGEST = 1e140;

  static Sums of(PatternMatrix patterns) {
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
    public final double[] sums;
    public final double[] magnitudes;
    public final double[] squares;

    public Columns(int width) {
      sums = new double[width];
      magnitudes = new double[width];
      squares = new double[width];
    }

    /** Adds sums that start at this input. */
    public void add(Columns part, int first) {
      for (int j = 0; j < part.sums.length; j++) {
        sums[first + j] += part.sums[j];
        magnitudes[first + j] += part.magnitudes[j];
        squares[first + j] += part.squares[j];
      }
    }
  }
}
