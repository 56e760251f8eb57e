package percap.internal.checking;

import percap.internal.matrix.PatternMatrix;

/** Sums over any patterns, entry by entry. */
record EntrySums(PatternMatrix patterns) implements Sums {
  @Override
  public void addFields(double[] weights, int from, int to, double[] fields, double[] magnitudes) {
    double[] slice = new double[Math.min(SLICE, weights.length)];
    for (int i = from; i < to; i++) {
      for (int first = 0; first < weights.length; first += slice.length) {
        int width = Math.min(slice.length, weights.length - first);
        patterns.slice(i, first, first + width, slice);
        addField(slice, weights, first, width, i, fields, magnitudes);
      }
    }
  }

  private static void addField(
      double[] slice,
      double[] weights,
      int first,
      int width,
      int pattern,
      double[] fields,
      double[] magnitudes) {
    double field = 0;
    double magnitude = 0;
    // Two terms at a time halve the chain of additions.
    for (int j = 0; j < width; j += 2) {
      double even = slice[j] * weights[first + j];
      double odd = j + 1 < width ? slice[j + 1] * weights[first + j + 1] : 0;
      field += even + odd;
      magnitude += Math.abs(even) + Math.abs(odd);
    }
    fields[pattern] += field;
    magnitudes[pattern] += magnitude;
  }

  @Override
  public Columns columns(double[] multipliers, int from, int to, int first, int width) {
    Columns columns = new Columns(width);
    double[] slice = new double[width];
    for (int i = from; i < to; i++) {
      if (multipliers[i] > 0) {
        patterns.slice(i, first, first + width, slice);
        add(multipliers[i], slice, columns);
      }
    }
    return columns;
  }

  private static void add(double multiplier, double[] slice, Columns columns) {
    for (int j = 0; j < slice.length; j++) {
      columns.sums[j] += multiplier * slice[j];
      columns.magnitudes[j] += multiplier * Math.abs(slice[j]);
      columns.squares[j] += slice[j] * slice[j];
    }
  }
}
