package percap.patterns;

/** Checks a caller's rows, and picks the smallest storage that holds them exactly. */
final class Packing {
  /** Keeps squares, and sums of squares, clear of overflow. */
  private static final double LARGEST = 1e100;

  private Packing() {}

  static Patterns pack(double[][] rows, int[] labels) {
    if (rows.length == 0 || rows[0].length == 0) {
      throw new IllegalArgumentException("patterns need at least one row and one column");
    }
    if (labels.length != rows.length) {
      throw new IllegalArgumentException(rows.length + " rows but " + labels.length + " labels");
    }
    int dimension = rows[0].length;
    boolean signs = true;
    boolean floats = true;
    for (int i = 0; i < rows.length; i++) {
      check(i, rows[i], labels[i], dimension);
      for (double value : rows[i]) {
        signs &= Math.abs(value) == 1;
        floats &= (double) (float) value == value;
      }
    }
    PatternBuilder builder =
        signs
            ? new BitPatterns.Builder(rows.length, dimension)
            : new RealPatterns.Builder(rows.length, dimension, !floats);
    for (int i = 0; i < rows.length; i++) {
      builder.set(i, rows[i], labels[i]);
    }
    return builder.build();
  }

  private static void check(int i, double[] row, int label, int dimension) {
    if (row.length != dimension) {
      throw new IllegalArgumentException(
          "row " + i + " has " + row.length + " entries, but row 0 has " + dimension);
    }
    if (label != 1 && label != -1) {
      throw new IllegalArgumentException("label " + i + " is " + label + "; use +1 or -1");
    }
    for (int j = 0; j < dimension; j++) {
      if (!(Math.abs(row[j]) <= LARGEST)) {
        throw new IllegalArgumentException(
            "row %d, column %d is %s; entries must lie within +-1e100".formatted(i, j, row[j]));
      }
    }
  }
}
