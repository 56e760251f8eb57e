package percap.patterns;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;

/**
 * A caller's rows of numbers, without labels: an immutable copy, in the smallest storage that loses
 * nothing. Pack them once, and {@link #labelled label} them as often as needed.
 */
public final class Samples {
  /** How the entries are held. Each column has an offset and a scale of its own. */
  public enum Storage {
    /** Every column has at most two values. */
    BITS,
    /** Every column lies on 256 steps of a power of two, as small integers do. */
    INT8,
    FLOATS,
    /** With a copy in floats, for the search. */
    DOUBLES;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Gives rows by number. Each is asked for several times, by one thread. */
  public interface Rows {
    /** Writes a row to the first entries of {@code out}. */
    void read(int row, double[] out);
  }

  final Columns columns;
  final Packing packing;

  private final int count;

  private Samples(int count, int dimension, Rows rows) {
    this.count = count;
    columns = new Columns(count, dimension, rows);
    packing = Packing.smallest(count, columns, rows);
  }

  /**
   * Packs rows from any source.
   *
   * @throws IllegalArgumentException if there is no entry, or one is not within +-1e100
   */
  public static Samples of(int count, int dimension, Rows rows) {
    if (count < 1 || dimension < 1) {
      throw new IllegalArgumentException("patterns need at least one row and one column");
    }
    return new Samples(count, dimension, rows);
  }

  /** Packs rows that are all of one length. */
  public static Samples of(double[][] rows) {
    int dimension = rows.length == 0 ? 0 : rows[0].length;
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != dimension) {
        throw new IllegalArgumentException(
            "row " + i + " has " + rows[i].length + " entries, but row 0 has " + dimension);
      }
    }
    return of(rows.length, dimension, (i, out) -> System.arraycopy(rows[i], 0, out, 0, dimension));
  }

  /** Packs what remains of a buffer, row after row. The buffer's position does not change. */
  public static Samples of(DoubleBuffer entries, int dimension) {
    DoubleBuffer rest = entries.slice();
    return of(
        rows(rest.limit(), dimension),
        dimension,
        (i, out) -> rest.get(i * dimension, out, 0, dimension));
  }

  /** As for doubles. */
  public static Samples of(FloatBuffer entries, int dimension) {
    FloatBuffer rest = entries.slice();
    return widened(rest.limit(), dimension, rest::get);
  }

  /** As for doubles; the bytes are signed. */
  public static Samples of(ByteBuffer entries, int dimension) {
    ByteBuffer rest = entries.slice();
    return widened(rest.limit(), dimension, rest::get);
  }

  private static Samples widened(int size, int dimension, IntToDoubleFunction entries) {
    return of(
        rows(size, dimension),
        dimension,
        (i, out) -> {
          for (int j = 0; j < dimension; j++) {
            out[j] = entries.applyAsDouble(i * dimension + j);
          }
        });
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

  /** These rows, in this order, packed anew. */
  public Samples select(int[] rows) {
    return of(rows.length, dimension(), (i, out) -> row(rows[i], out));
  }

  /**
   * Patterns that share this storage.
   *
   * @param labels +1 or -1 for each row
   */
  public Patterns labelled(int[] labels) {
    if (labels.length != count) {
      throw new IllegalArgumentException(count + " rows but " + labels.length + " labels");
    }
    double[] factors = new double[count];
    for (int i = 0; i < count; i++) {
      if (labels[i] != 1 && labels[i] != -1) {
        throw new IllegalArgumentException("label " + i + " is " + labels[i] + "; use +1 or -1");
      }
      factors[i] = labels[i];
    }
    return columns.areSigns() && storage() == Storage.BITS
        ? signs(labels)
        : AffinePatterns.asGiven(this, factors);
  }

  /** Patterns of +-1 are copied, since folding them lets population counts give their overlaps. */
  private Patterns signs(int[] labels) {
    BitPatterns.Builder builder = new BitPatterns.Builder(count, dimension());
    double[] row = new double[dimension()];
    for (int i = 0; i < count; i++) {
      row(i, row);
      builder.set(i, row, labels[i]);
    }
    return builder.build();
  }

  private static int rows(int entries, int dimension) {
    if (dimension < 1 || entries % dimension != 0) {
      throw new IllegalArgumentException(entries + " entries do not make rows of " + dimension);
    }
    return entries / dimension;
  }
}
