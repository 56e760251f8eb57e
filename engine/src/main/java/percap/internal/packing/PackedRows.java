package percap.internal.packing;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable copy of rows of numbers, in the smallest {@link Storage} that loses nothing. */
public class PackedRows {
  public final Columns columns;
  public final Packing packing;

  private final int count;

  /** Found on first use. */
  private @Nullable Bulk bulk;

  /**
   * Packs rows from any source.
   *
   * @throws IllegalArgumentException if there is no entry, or one is not within +-1e100
   */
  public PackedRows(int count, int dimension, RowSource rows) {
    if (count < 1 || dimension < 1) {
      throw new IllegalArgumentException("patterns need at least one row and one column");
    }
    this.count = count;
    columns = new Columns(count, dimension, rows);
    packing = Packing.smallest(count, columns, rows);
  }

  /** Shares the storage of other rows. */
  protected PackedRows(PackedRows other) {
    count = other.count;
    columns = other.columns;
    packing = other.packing;
  }

  /** The most memory that so many rows can take. */
  public static double mostBytes(long count, long dimension) {
    return (double) count * ((Double.BYTES + Float.BYTES) * (double) dimension + 100);
  }

  /** The number of rows. */
  public int count() {
    return count;
  }

  /** The number of columns. */
  public int dimension() {
    return columns.means.length;
  }

  /** The storage that was chosen. */
  public Storage storage() {
    return packing.storage;
  }

  /** The mean of a column. */
  public double mean(int column) {
    return columns.means[column];
  }

  /** Writes a row, exactly as it was given, to the first entries of {@code out}. */
  public void row(int row, double[] out) {
    packing.slice(row, 0, dimension(), out);
  }

  /** As {@link PatternMatrix#slice}, of a row as it was given. */
  public void slice(int row, int from, int to, double[] out) {
    packing.slice(row, from, to, out);
  }

  /** Up to so many rows, from all parts of the data. */
  public int[] evenlySpaced(int most) {
    int taken = Math.min(most, count);
    return IntStream.range(0, taken).map(k -> (int) ((long) k * count / taken)).toArray();
  }

  /** Where most of each column's values lie. Threads may race for it, as all find the same. */
  public Bulk bulk() {
    Bulk known = bulk;
    if (known == null) {
      known = new Bulk(this);
      bulk = known;
    }
    return known;
  }
}
