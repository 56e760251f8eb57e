package percap.internal.numerics;

import java.util.Arrays;

/** The assignment problem, by shortest augmenting paths (Jonker and Volgenant 1987). */
public final class Matching {
  public interface Costs {
    long of(int row, int column);
  }

  private final Costs costs;
  private final int[] columnOf;
  private final int[] rowOf;

  /** Each matched row's column is its cheapest, once these are taken off. */
  private final long[] prices;

  private Matching(int size, Costs costs) {
    this.costs = costs;
    columnOf = new int[size];
    rowOf = new int[size];
    prices = new long[size];
    Arrays.fill(rowOf, -1);
  }

  /** Each row's column in a matching of least total cost. */
  public static int[] cheapest(int size, Costs costs) {
    Matching matching = new Matching(size, costs);
    for (int row = 0; row < size; row++) {
      matching.add(row);
    }
    return matching.columnOf;
  }

  /** Dijkstra's search from a new row to the nearest free column. */
  private void add(int start) {
    int size = rowOf.length;
    long[] distances = new long[size];
    int[] via = new int[size];
    boolean[] reached = new boolean[size];
    Arrays.fill(distances, Long.MAX_VALUE);
    int nearest;
    long offset = 0;
    for (int row = start; ; ) {
      nearest = -1;
      for (int column = 0; column < size; column++) {
        if (!reached[column]) {
          long distance = offset + costs.of(row, column) - prices[column];
          if (distance < distances[column]) {
            distances[column] = distance;
            via[column] = row;
          }
          if (nearest < 0
              || distances[column] < distances[nearest]
              || (distances[column] == distances[nearest] && rowOf[column] < 0)) {
            nearest = column;
          }
        }
      }
      reached[nearest] = true;
      row = rowOf[nearest];
      if (row < 0) {
        break;
      }
      offset = distances[nearest] - costs.of(row, nearest) + prices[nearest];
    }
    for (int column = 0; column < size; column++) {
      prices[column] += reached[column] ? distances[column] - distances[nearest] : 0;
    }
    for (int column = nearest, row = -1; row != start; ) {
      row = via[column];
      rowOf[column] = row;
      int freed = columnOf[row];
      columnOf[row] = column;
      column = freed;
    }
  }
}
