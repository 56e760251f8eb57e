package percap.io.data;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongToDoubleFunction;

/** A sparse matrix, made dense entry by entry. An index out of range throws. */
final class SparseMatrix {
  private final double[][] rows;

  private SparseMatrix(int rows, int columns) {
    this.rows = new double[rows][columns];
  }

  /** An array whose loading calls {@code fill}. */
  static Array array(Path file, String name, long rows, long columns, Consumer<SparseMatrix> fill) {
    Input.Step<LongToDoubleFunction> load =
        () -> {
          SparseMatrix matrix = new SparseMatrix(Math.toIntExact(rows), Math.toIntExact(columns));
          fill.accept(matrix);
          return i -> matrix.rows[(int) (i / columns)][(int) (i % columns)];
        };
    return new Array(
        name,
        List.of(rows, columns),
        false,
        new Array.Numbers(Double.BYTES, () -> Input.distrusted(file, load)));
  }

  /** Entries at one place add up. */
  void add(int row, int column, double value) {
    rows[row][column] += value;
  }

  /** Adds the entries of row or column k, which lie from {@code starts(k)} up to the next start. */
  void addCompressed(
      boolean byRow,
      LongToDoubleFunction starts,
      LongToDoubleFunction indices,
      LongToDoubleFunction values) {
    long at = 0;
    for (int line = 0; line < (byRow ? rows.length : rows[0].length); line++) {
      long end = (long) starts.applyAsDouble(line + 1);
      if (starts.applyAsDouble(line) != (double) at || end < at) {
        throw new IllegalArgumentException("the offsets of a sparse matrix are out of order");
      }
      for (; at < end; at++) {
        int index = (int) indices.applyAsDouble(at);
        add(byRow ? line : index, byRow ? index : line, values.applyAsDouble(at));
      }
    }
  }
}
