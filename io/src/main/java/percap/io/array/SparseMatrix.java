package percap.io.array;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongToDoubleFunction;
import percap.io.input.Input;
import percap.io.input.Limits;

/** Describes a sparse matrix whose parts are arrays. Loading it makes it dense. */
public record SparseMatrix(Path file, String name, long rows, long columns) {
  public SparseMatrix {
    if (rows < 0 || columns < 0) {
      throw new IllegalArgumentException("a sparse matrix has an axis without a length");
    }
  }

  /** One without any stored entry. */
  public Array ofZeros() {
    return array(List.of(), _ -> {});
  }

  /** Each value has its row and its column. */
  public Array ofCoordinates(Array rowIndices, Array columnIndices, Array values) {
    return array(
        List.of(rowIndices, columnIndices, values),
        dense -> {
          LongToDoubleFunction row = load(rowIndices);
          LongToDoubleFunction column = load(columnIndices);
          LongToDoubleFunction value = load(values);
          Dtype type = values.numbers(file).type();
          require(rowIndices.size() == values.size() && columnIndices.size() == values.size());
          for (long k = 0, end = values.size(); k < end; k++) {
            add(dense, row.applyAsDouble(k), column.applyAsDouble(k), value.applyAsDouble(k), type);
          }
        });
  }

  /** The entries of row or column k lie from its start up to the next. */
  public Array ofLines(boolean byRow, Array starts, Array indices, Array values) {
    return array(
        List.of(starts, indices, values),
        dense -> {
          LongToDoubleFunction start = load(starts);
          LongToDoubleFunction index = load(indices);
          LongToDoubleFunction value = load(values);
          Dtype type = values.numbers(file).type();
          long lines = byRow ? rows : columns;
          require(starts.size() == lines + 1 && start.applyAsDouble(0) == 0);
          long stored = Math.min(indices.size(), values.size());
          long at = 0;
          for (int line = 0; line < lines; line++) {
            long end = (long) start.applyAsDouble(line + 1);
            require(end >= at && end <= stored);
            for (; at < end; at++) {
              double other = index.applyAsDouble(at);
              add(dense, byRow ? line : other, byRow ? other : line, value.applyAsDouble(at), type);
            }
          }
        });
  }

  private Array array(List<Array> parts, Consumer<double[][]> fill) {
    List<Long> shape = List.of(rows, columns);
    for (Array part : parts) {
      if (part.content() instanceof Array.Unusable unusable) {
        return new Array(name, shape, false, unusable);
      }
    }
    Input.Step<LongToDoubleFunction> load =
        () -> {
          double bytes =
              parts.stream().mapToDouble(p -> (double) p.size() * p.numbers(file).width()).sum();
          Limits.reserve(
              file,
              Array.title(name),
              bytes + Double.BYTES * (double) rows * (double) (columns + 3));
          double[][] dense = new double[Math.toIntExact(rows)][Math.toIntExact(columns)];
          fill.accept(dense);
          return i -> dense[(int) (i / columns)][(int) (i % columns)];
        };
    return new Array(
        name, shape, false, new Array.Numbers(Dtype.DOUBLE, () -> Input.distrusted(file, load)));
  }

  private LongToDoubleFunction load(Array part) {
    return part.numbers(file).load().get();
  }

  /** Entries at one place add up. */
  private void add(double[][] dense, double row, double column, double value, Dtype type) {
    require(row >= 0 && row < (double) rows && column >= 0 && column < (double) columns);
    double before = dense[(int) row][(int) column];
    dense[(int) row][(int) column] = before == 0 ? value : type.sum(before, value);
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException("the indices of a sparse matrix do not fit it");
    }
  }
}
