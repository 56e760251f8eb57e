package percap.patterns;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import percap.internal.samples.SampleMatrix;

/**
 * A caller's rows of numbers, without labels: an immutable copy, in the smallest storage that loses
 * nothing. Pack them once, and {@link #labelled label} them as often as needed.
 *
 * <p>Solvers ignore directions that are no larger than the rounding of the values, which is told
 * from the digits that they use; see {@link #withRankTolerance}.
 */
public sealed interface Samples permits StoredSamples {
  /** The largest rank tolerance. */
  double MOST_RANK_TOLERANCE = 0.1;

  /** Gives rows by number. Each is asked for several times, by one thread. */
  interface Rows {
    /** Writes a row to the first entries of {@code out}. */
    void read(int row, double[] out);
  }

  /**
   * Packs rows from any source.
   *
   * @throws IllegalArgumentException if there is no entry, or one is not within +-1e100
   */
  static Samples of(int count, int dimension, Rows rows) {
    return new StoredSamples(SampleMatrix.of(count, dimension, rows::read));
  }

  /** Packs rows that are all of one length. */
  static Samples of(double[][] rows) {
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
  static Samples of(DoubleBuffer entries, int dimension) {
    DoubleBuffer rest = entries.slice();
    return of(
        rows(rest.limit(), dimension),
        dimension,
        (i, out) -> rest.get(i * dimension, out, 0, dimension));
  }

  /** As for doubles. */
  static Samples of(FloatBuffer entries, int dimension) {
    FloatBuffer rest = entries.slice();
    return widened(rest.limit(), dimension, rest::get);
  }

  /** As for doubles; the bytes are signed. */
  static Samples of(ByteBuffer entries, int dimension) {
    ByteBuffer rest = entries.slice();
    return widened(rest.limit(), dimension, rest::get);
  }

  /** The number of rows. */
  int count();

  /** The number of columns. */
  int dimension();

  /** Writes a row, exactly as it was given, to the first entries of {@code out}. */
  void row(int row, double[] out);

  /** These rows, in this order, packed anew. */
  Samples select(int[] rows);

  /**
   * The same rows, with the relative error of their values given and not told from their digits.
   * Directions that errors of this size could make are ignored.
   *
   * @param tolerance from 0 to 0.1; 0 takes the stored values literally
   */
  Samples withRankTolerance(double tolerance);

  /** The tolerance that was given, if one was. */
  OptionalDouble rankTolerance();

  /**
   * Patterns that share this storage.
   *
   * @param labels +1 or -1 for each row
   */
  Patterns labelled(int[] labels);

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

  private static int rows(int entries, int dimension) {
    if (dimension < 1 || entries % dimension != 0) {
      throw new IllegalArgumentException(entries + " entries do not make rows of " + dimension);
    }
    return entries / dimension;
  }
}
