package percap.ensemble;

/** Deals out kinds in a fixed order, so that every prefix holds each one's share to within 1. */
final class Allotment {
  private Allotment() {}

  /**
   * The kind of each of the first {@code count} places, by Tijdeman's rule for the chairman
   * assignment problem: of the kinds that are due, take the one whose deadline comes first.
   */
  static int[] order(double[] shares, int count) {
    int[] order = new int[count];
    int[] given = new int[shares.length];
    double slack = 1.0 / Math.max(2, 2 * shares.length - 2);
    for (int place = 0; place < count; place++) {
      int chosen = 0;
      double earliest = Double.POSITIVE_INFINITY;
      for (int kind = 0; kind < shares.length; kind++) {
        double deadline = (given[kind] + 1 - slack) / shares[kind];
        // Rounding must not leave a place with no kind due.
        boolean due = shares[kind] * (place + 1) - given[kind] >= slack * (1 - 1e-3);
        if (due && deadline < earliest) {
          earliest = deadline;
          chosen = kind;
        }
      }
      order[place] = chosen;
      given[chosen]++;
    }
    return order;
  }
}
