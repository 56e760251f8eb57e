package percap.internal.binary;

import org.apache.commons.numbers.gamma.Erfc;
import percap.internal.work.CostEstimate;

/** Models of what an {@link Enumeration} takes on independent patterns, fitted to timed runs. */
record EnumerationCost(int dimension, int patterns, int radius) {
  /** The weights to take from tables where solutions are rare, so that few leaves are reached. */
  static final int FEW_TABLED = 11;

  private static final int MOST_TABLED = 17;

  /** Counts of steps stop growing at this power of two, so that every time is finite. */
  private static final double MOST_DOUBLINGS = 300;

  /** For the tiles or columns, and the stacks of a few workers, for each pattern. */
  private static final long PATTERN_BYTES = 1000;

  CostEstimate ofErrors() {
    // With more patterns the sets get shorter, and leave the cache.
    double misses = Math.min(15, 1 + Math.sqrt(patterns) / 10);
    return estimate(ErrorCount.TABLED, 0.0016 * (patterns + 8.0) * misses * power(dimension));
  }

  CostEstimate ofSolutions() {
    int bits = LowBitTables.bits(dimension, patterns, tabled());
    double unpruned = power(dimension - bits) * (300 + 0.001 * (patterns + 8.0) * power(bits));
    double pruned = 18 * power(treeDoublings(0.3) + 0.62 * entropy());
    return estimate(tabled(), Math.min(pruned, unpruned));
  }

  CostEstimate ofThreshold() {
    return estimate(FEW_TABLED, 450 * power(treeDoublings(0.6)));
  }

  /** The weights to take from tables in a count: the more solutions, the more leaves to spare. */
  int tabled() {
    return (int) Math.clamp(FEW_TABLED + (entropy() - 12) / 2, FEW_TABLED, MOST_TABLED);
  }

  /** How often N doubles the tree at the threshold. A margin shrinks that, by the given power. */
  private double treeDoublings(double easing) {
    return 0.31 * dimension * Math.pow(bitsOfAPattern(), -easing);
  }

  /** The binary logarithm of the mean number of solutions. */
  private double entropy() {
    return dimension - patterns * bitsOfAPattern();
  }

  /** How often one pattern halves the weight vectors, with its field taken as normal. */
  private double bitsOfAPattern() {
    double stored = Erfc.value((dimension - 2.0 * radius - 1) / Math.sqrt(2.0 * dimension)) / 2;
    return -Math.log(Math.max(stored, Double.MIN_NORMAL)) / Math.log(2);
  }

  private CostEstimate estimate(int tabled, double nanos) {
    long table = LowBitTables.bytes(patterns, LowBitTables.bits(dimension, patterns, tabled));
    return new CostEstimate(
        table + PATTERN_BYTES * (patterns + 256L),
        (nanos * CostEstimate.slowdown() + 1e5 + 1e3 * patterns) / 1e9);
  }

  private static double power(double doublings) {
    return Math.pow(2, Math.min(doublings, MOST_DOUBLINGS));
  }
}
