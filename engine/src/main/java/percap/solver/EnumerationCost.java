package percap.solver;

import org.apache.commons.numbers.gamma.Erfc;

/** Models of what an {@link Enumeration} takes on independent patterns, fitted to timed runs. */
record EnumerationCost(int dimension, int patterns, int radius) {
  /** The weights to take from tables where solutions are rare, so that few leaves are reached. */
  static final int FEW_TABLED = 10;

  /** Counts of steps stop growing at this power of two, so that every time is finite. */
  private static final double MOST_DOUBLINGS = 300;

  Demand ofErrors() {
    return demand(ErrorCount.TABLED, 0.004 * (patterns + 8.0) * power(dimension));
  }

  Demand ofSolutions() {
    return demand(tabled(), 200 * power(0.4 * dimension + 0.35 * Math.max(0, entropy())));
  }

  Demand ofThreshold() {
    return demand(FEW_TABLED, 200 * power(0.4 * dimension));
  }

  /** The weights to take from tables in a count: the more solutions, the more leaves to spare. */
  int tabled() {
    return (int) Math.clamp(FEW_TABLED + (entropy() - 12) / 2, FEW_TABLED, 16);
  }

  /** The binary logarithm of the mean number of solutions. */
  private double entropy() {
    double stored = Erfc.value((dimension - 2.0 * radius - 1) / Math.sqrt(2.0 * dimension)) / 2;
    return dimension + patterns * Math.log(Math.max(stored, Double.MIN_NORMAL)) / Math.log(2);
  }

  private Demand demand(int tabled, double nanos) {
    long table = Completions.bytes(patterns, Completions.bits(dimension, patterns, tabled));
    return new Demand(table + 1000L * patterns + (1 << 16), nanos * Demand.slowdown() / 1e9);
  }

  private static double power(double doublings) {
    return Math.pow(2, Math.min(doublings, MOST_DOUBLINGS));
  }
}
