package percap.internal.packing;

/** Each column's range, mean and spread. Finding them checks every entry. */
public final class Columns {
  /** Keeps squares, and sums of squares, clear of overflow. */
  private static final double LARGEST = 1e100;

  public final double[] lowest;
  public final double[] highest;
  final double[] means;

  /** About the standard deviation, and 0 only for a constant column. */
  public final double[] spreads;

  Columns(int count, int dimension, RowSource rows) {
    double[] first = new double[dimension];
    rows.read(0, first);
    lowest = first.clone();
    highest = first.clone();
    means = new double[dimension];
    spreads = new double[dimension];
    double[] row = new double[dimension];
    for (int i = 0; i < count; i++) {
      rows.read(i, row);
      add(row, first);
    }
    for (int j = 0; j < dimension; j++) {
      if (!(lowest[j] >= -LARGEST && highest[j] <= LARGEST)) {
        refuse(count, rows, row);
      }
      double offset = means[j] / count;
      double deviation = Math.sqrt(Math.max(0, spreads[j] / count - offset * offset));
      // The second term is a lower bound that cannot underflow.
      spreads[j] = Math.max(deviation, (highest[j] - lowest[j]) / Math.sqrt(2.0 * count));
      means[j] = first[j] + offset;
    }
  }

  public boolean areSigns() {
    for (int j = 0; j < lowest.length; j++) {
      if (Math.abs(lowest[j]) != 1 || Math.abs(highest[j]) != 1) {
        return false;
      }
    }
    return true;
  }

  /** Sums are of differences from the first row, so that a large offset costs no digits. */
  private void add(double[] row, double[] first) {
    for (int j = 0; j < row.length; j++) {
      lowest[j] = Math.min(lowest[j], row[j]);
      highest[j] = Math.max(highest[j], row[j]);
    }
    for (int j = 0; j < row.length; j++) {
      double difference = row[j] - first[j];
      means[j] += difference;
      spreads[j] += difference * difference;
    }
  }

  private static void refuse(int count, RowSource rows, double[] row) {
    for (int i = 0; i < count; i++) {
      rows.read(i, row);
      for (int j = 0; j < row.length; j++) {
        if (!(Math.abs(row[j]) <= LARGEST)) {
          throw new IllegalArgumentException(
              "row %d, column %d is %s; entries must lie within +-1e100".formatted(i, j, row[j]));
        }
      }
    }
  }
}
