package percap.io.mat;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import percap.io.array.Array;
import percap.io.array.Bytes;
import percap.io.array.Dtype;
import percap.io.array.SparseMatrix;
import percap.io.input.Input;

/**
 * A variable of MAT v4. Such a file has matrices one after another, each behind a header and a
 * name.
 *
 * @param start where its entries are in the file
 */
record Mat4(Path file, Path path, String name, Dtype type, long start) {
  private static final int HEADER = 20;
  private static final int LONGEST_NAME = 4096;
  private static final int TEXT = 1;
  private static final int SPARSE = 2;

  /** By the tens of a header's code. Its thousands give the byte order, and its ones the kind. */
  private static final List<String> TYPES = List.of("f8", "f4", "i4", "i2", "u2", "u1");

  static List<Array> arrays(Path file, Path path) throws IOException {
    List<Array> arrays = new ArrayList<>();
    long length = Files.size(path);
    for (long at = 0; at < length; ) {
      try (InputStream in = Bytes.from(path, at)) {
        ByteBuffer header = ByteBuffer.wrap(Bytes.exactly(in, HEADER));
        boolean big = header.getInt(0) / 1000 == 1;
        header.order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        long code = Bytes.u32(header) - (big ? 1000 : 0);
        List<Long> shape = List.of(Bytes.u32(header), Bytes.u32(header));
        long parts = 1 + Bytes.u32(header);
        long letters = Bytes.u32(header);
        if (code / 10 >= TYPES.size()
            || code % 10 > SPARSE
            || parts > 2
            || letters > LONGEST_NAME) {
          throw new IOException("a variable of MAT v4 has an unknown header");
        }
        String name = Bytes.name(ByteBuffer.wrap(Bytes.exactly(in, (int) letters)));
        Dtype type = Dtype.of((big ? ">" : "<") + TYPES.get((int) code / 10));
        Mat4 variable = new Mat4(file, path, name, type, at + HEADER + letters);
        double bytes = (double) Array.product(shape) * type.width() * (double) parts;
        if (bytes > (double) (length - variable.start)) {
          throw new EOFException();
        }
        at = variable.start + (long) bytes;
        arrays.add(
            parts == 2
                ? new Array(name, shape, true, Array.COMPLEX)
                : variable.array((int) code % 10, shape));
      }
    }
    return arrays;
  }

  private Array array(int kind, List<Long> shape) {
    Supplier<LongToDoubleFunction> entries = () -> load(0, Array.product(shape));
    return switch (kind) {
      case TEXT -> Matlab.words(file, name, shape, entries);
      case SPARSE -> sparse(shape.getFirst(), shape.getLast());
      default -> new Array(name, shape, true, new Array.Numbers(type, entries));
    };
  }

  /** A table of rows, columns and values, with indices from 1. Its last line holds the shape. */
  private Array sparse(long lines, long columns) {
    if (columns != 3) {
      return new Array(name, List.of(), true, Array.COMPLEX);
    }
    long count = lines - 1;
    return new SparseMatrix(
            file,
            name,
            (long) load(count, 1).applyAsDouble(0),
            (long) load(lines + count, 1).applyAsDouble(0))
        .ofCoordinates(column(0, count, 1), column(lines, count, 1), column(2 * lines, count, 0));
  }

  private Array column(long first, long count, int origin) {
    Supplier<LongToDoubleFunction> entries =
        () -> {
          LongToDoubleFunction stored = load(first, count);
          return i -> stored.applyAsDouble(i) - origin;
        };
    return new Array(name, List.of(count), true, new Array.Numbers(type, entries));
  }

  private LongToDoubleFunction load(long first, long count) {
    MemorySegment data = Bytes.allocate(file, Array.title(name), (double) count * type.width());
    return Input.guarded(
        file,
        () -> {
          try (InputStream in = Bytes.from(path, start + first * type.width())) {
            return type.numbers(Bytes.fill(data, in));
          }
        });
  }
}
