package percap.internal.rounding;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.kernel.Kernels;
import percap.internal.packing.Bulk;
import percap.internal.packing.Duplicates;
import percap.internal.packing.PackedRows;
import percap.internal.rounding.RangeFinder.Block;

/**
 * The directions in which {@link PackedRows} extend further than their rounding, either about their
 * mean or about 0. With each entry divided by its {@link Tolerances tolerance}, they are those
 * whose singular values exceed what independent errors of size 1 would give. It is immutable.
 */
public final class RowSpace {
  private final Tolerances tolerances;
  private final Duplicates equalRows;
  private final double level;
  private final double[] centres;

  /** One over each column's tolerance, or 0 for a column that has no extent. */
  private final double[] inverses;

  /** What the weighted mean adds to {@link #centres}, in units of tolerance. */
  private final double[] offsets;

  private final List<Block> blocks;
  private final int size;
  private final int rank;

  /** Null if no direction is left out. */
  private final @Nullable PackedRows coordinates;

  public RowSpace(PackedRows samples, Tolerances byColumn, boolean centred, Runnable step) {
    int count = samples.count();
    int dimension = samples.dimension();
    Bulk bulk = samples.bulk();
    tolerances = byColumn.withRows();
    centres = centred ? bulk.centres : new double[dimension];
    inverses = tolerances.inverses(centred);
    int extended = (int) Arrays.stream(inverses).filter(inverse -> inverse > 0).count();
    Duplicates.Both duplicates = Duplicates.of(samples);
    equalRows = duplicates.rows();
    Arrays.setAll(inverses, j -> inverses[j] / Math.sqrt(duplicates.columns().copies(j)));
    level =
        Tolerances.noiseLevel(
            equalRows.distinct, Math.min(extended, duplicates.columns().distinct));
    double total = IntStream.range(0, count).mapToDouble(i -> Math.pow(rowScale(i), -2)).sum();
    offsets = Kernels.doubles(dimension);
    if (centred) {
      findOffsets(samples, total);
    }
    int most = Math.min(extended, centred ? count - 1 : count);
    blocks = RangeFinder.find(scaled(samples), level, most, step);
    List<double[]> found = blocks.stream().flatMap(block -> block.coordinates().stream()).toList();
    size = found.size();
    rank = size + (centred && hasOwnMean(samples, Math.sqrt(total)) ? 1 : 0);
    coordinates =
        size == most || tolerances.areExact()
            ? null
            : new PackedRows(
                count,
                Math.max(1, size),
                (i, out) -> {
                  for (int k = 0; k < size; k++) {
                    out[k] = found.get(k)[i] * rowScale(i);
                  }
                });
  }

  /** The memory that finding one takes. */
  public static double bytes(PackedRows samples) {
    return 4.0
        * Double.BYTES
        * Kernels.padded(samples.count())
        * Kernels.padded(samples.dimension());
  }

  /** The number of directions. */
  public int size() {
    return size;
  }

  /** The number of directions that would stay if the rounding were so many times larger. */
  public int sizeAbove(double factor) {
    return (int)
        blocks.stream()
            .flatMap(block -> block.coordinates().stream())
            .filter(along -> RangeFinder.norm(along) > factor * level)
            .count();
  }

  /** The rank of the samples about 0: the size, and 1 more if the mean lies outside. */
  public int rank() {
    return rank;
  }

  /** Whether the stored values have other directions, which only their rounding makes. */
  public boolean leavesOut() {
    return coordinates != null;
  }

  /**
   * The rows along the directions, if others are {@link #leavesOut left out}. Take them literally.
   */
  public PackedRows coordinates() {
    if (coordinates == null) {
      throw new IllegalStateException("no direction is left out");
    }
    return coordinates;
  }

  /** About the largest error of each of a row's coordinates. */
  public double rowError(int row) {
    return tolerances.strictRow(row);
  }

  /** The first row that equals this one, and so has the same errors. */
  public int firstEqual(int row) {
    return equalRows.first(row);
  }

  /** What a row is divided by. Its copies together count as much as one row. */
  private double rowScale(int row) {
    return tolerances.row(row) * Math.sqrt(equalRows.copies(row));
  }

  /** The weights whose fields on the rows, less the mean, are those of these on the coordinates. */
  public double[] weights(double[] overCoordinates) {
    double[] weights = new double[offsets.length];
    int k = size;
    for (Block block : blocks.reversed()) {
      for (double[] direction : block.directions().reversed()) {
        double missing = overCoordinates[--k] - DOUBLES.dot(direction, weights, inverses.length);
        DOUBLES.addScaled(missing, direction, weights, inverses.length);
      }
    }
    return IntStream.range(0, inverses.length).mapToDouble(j -> weights[j] * inverses[j]).toArray();
  }

  /** The point that the coordinates are taken about. */
  public double origin(int column) {
    return centres[column] + (inverses[column] > 0 ? offsets[column] / inverses[column] : 0);
  }

  /** The mean is weighted as the rows are, so that it is the best fit of a constant. */
  private void findOffsets(PackedRows samples, double total) {
    double[] row = new double[offsets.length];
    double[] mean = new double[offsets.length];
    for (int i = 0; i < samples.count(); i++) {
      scaledRow(samples, i, row);
      DOUBLES.addScaled(1 / (rowScale(i) * total), row, mean, row.length);
    }
    System.arraycopy(mean, 0, offsets, 0, mean.length);
  }

  private PanelMatrix scaled(PackedRows samples) {
    PanelMatrix matrix = new PanelMatrix(inverses.length, samples.count());
    double[] row = new double[inverses.length];
    for (int i = 0; i < samples.count(); i++) {
      scaledRow(samples, i, row);
      matrix.setColumn(i, row);
    }
    return matrix;
  }

  private void scaledRow(PackedRows samples, int i, double[] out) {
    samples.row(i, out);
    double inverse = 1 / rowScale(i);
    for (int j = 0; j < inverses.length; j++) {
      out[j] = ((out[j] - centres[j]) * inverses[j] - offsets[j]) * inverse;
    }
  }

  /** Whether the mean has a part outside the directions, beyond what their own errors explain. */
  private boolean hasOwnMean(PackedRows samples, double weight) {
    double[] mean = new double[offsets.length];
    for (int j = 0; j < inverses.length; j++) {
      if (inverses[j] == 0 && samples.mean(j) != 0) {
        return true;
      }
      mean[j] = weight * (centres[j] * inverses[j] + offsets[j]);
    }
    double leverage = 1;
    for (Block block : blocks) {
      for (int k = 0; k < block.directions().size(); k++) {
        double along = DOUBLES.dot(block.directions().get(k), mean, mean.length);
        DOUBLES.addScaled(-along, block.directions().get(k), mean, mean.length);
        leverage = Math.hypot(leverage, along / RangeFinder.norm(block.coordinates().get(k)));
      }
    }
    return RangeFinder.norm(mean) > level * leverage;
  }
}
