package percap.internal.sampling;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.padded;

import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import percap.internal.work.Split;
import percap.patterns.Patterns;

/**
 * The circles on the unit sphere at which patterns turn from stored to wrong. Immutable.
 *
 * <p>A vector is held <i>extended</i>: its N entries, and from {@link #first} its product with each
 * wall's normal. Walls are numbered by their place in such a vector.
 */
public final class Walls {
  /** Below any product of unit vectors. */
  private static final double NO_WALL = -2;

  /** Walls whose normals have a smaller product than this enclose a thin wedge. */
  private static final double OPPOSITE = -0.97;

  public final int dimension;
  public final int first;

  /** The patterns' walls end here. A pole's wall, if there is one, has this number. */
  public final int last;

  /** All walls end here. */
  final int end;

  /** The errors that every weight vector makes, on contradictory or too short patterns. */
  public final int certainErrors;

  private final double[][] normals;
  private final double[] sines;
  private final int[] multiplicities;

  /**
   * Equal patterns make one wall, and opposite ones cancel where their walls coincide.
   *
   * @param pole adds the wall around its hemisphere; empty for none
   */
  public Walls(Patterns patterns, double kappa, double[] pole) {
    dimension = patterns.dimension();
    first = padded(dimension);
    Map<DoubleBuffer, Integer> distinct = new LinkedHashMap<>();
    int certain = 0;
    for (int i = 0; i < patterns.count(); i++) {
      double[] row = new double[first];
      patterns.row(i, row);
      DoubleBuffer opposite = key(row, -1);
      if (length(row) <= kappa) {
        certain++;
      } else if (kappa == 0 && distinct.containsKey(opposite)) {
        distinct.computeIfPresent(opposite, (_, count) -> count == 1 ? null : count - 1);
        certain++;
      } else {
        distinct.merge(key(row, 1), 1, Integer::sum);
      }
    }
    certainErrors = certain;
    List<double[]> rows = new ArrayList<>();
    distinct.keySet().forEach(key -> rows.add(key.array()));
    sines = rows.stream().mapToDouble(row -> kappa / length(row)).toArray();
    multiplicities = distinct.values().stream().mapToInt(count -> count).toArray();
    last = first + rows.size();
    if (pole.length > 0) {
      rows.add(Arrays.copyOf(pole, first));
    }
    end = first + rows.size();
    normals = rows.stream().map(this::unit).toArray(double[][]::new);
    Split.over(
        normals.length,
        1,
        0.1 * normals.length * normals.length * dimension,
        (from, to) -> Arrays.stream(normals, from, to).forEach(this::extend));
  }

  /** The memory that the walls of so many patterns take. */
  static double bytes(double patterns, int dimension) {
    return Double.BYTES * (patterns + 1) * (patterns + 2.0 * dimension + 64);
  }

  /** The extended unit normal, which points to the stored side. */
  double[] normal(int wall) {
    return normals[wall - first];
  }

  /** The angle between a pattern's wall and its equator. */
  double latitude(int wall) {
    return Math.asin(sines[wall - first]);
  }

  /** Writes the product with its normal at which each pattern's wall lies, if set back so far. */
  void levels(double angle, double[] levels) {
    double cos = Math.cos(angle);
    double sin = Math.sin(angle);
    for (int wall = first; wall < last; wall++) {
      double sine = sines[wall - first];
      double cosine = Math.sqrt(1 - sine * sine);
      levels[wall] = cosine * cos + sine * sin > 0 ? sine * cos - cosine * sin : NO_WALL;
    }
  }

  /** Whether two patterns are nearly opposite. */
  public boolean haveThinWedge() {
    return Arrays.stream(normals, 0, last - first)
        .anyMatch(normal -> Arrays.stream(normal, first, last).anyMatch(cos -> cos < OPPOSITE));
  }

  /** The errors on the wrong side of every wall. */
  int mostErrors() {
    return certainErrors + Arrays.stream(multiplicities).sum();
  }

  /** The errors that crossing a pattern's wall adds. */
  int multiplicity(int wall) {
    return multiplicities[wall - first];
  }

  /** Room for an extended vector, holding this direction at length 1. */
  double[] unit(double[] direction) {
    double[] vector = Arrays.copyOf(direction, padded(end));
    normalise(vector);
    return vector;
  }

  void normalise(double[] vector) {
    double scale = 1 / length(vector);
    for (int j = 0; j < dimension; j++) {
      vector[j] *= scale;
    }
  }

  /** Works out the products from the first N entries. */
  void extend(double[] vector) {
    for (int wall = first; wall < end; wall++) {
      vector[wall] = DOUBLES.dot(normal(wall), vector, dimension);
    }
  }

  private double length(double[] vector) {
    return Math.sqrt(DOUBLES.dot(vector, vector, dimension));
  }

  /** Adding 0 makes the two zeros equal. */
  public static DoubleBuffer key(double[] row, double sign) {
    return DoubleBuffer.wrap(Arrays.stream(row).map(entry -> sign * entry + 0.0).toArray());
  }
}
