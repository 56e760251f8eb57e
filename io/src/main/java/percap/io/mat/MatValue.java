package percap.io.mat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import percap.io.array.Array;
import percap.io.array.ArrayNames;
import percap.io.array.Bytes;
import percap.io.array.Dtype;
import percap.io.array.SparseMatrix;
import percap.io.input.Input;
import percap.io.input.Limits;
import percap.io.mat.MatElements.Element;

/**
 * The head of a variable, a field or a cell of MAT v5.
 *
 * @param flags its class in the lowest byte, and above that whether it is logical or complex
 * @param type the name of its class if it is an object, and otherwise empty
 */
record MatValue(int flags, List<Long> shape, String name, String type) {
  private static final int CELL = 1;
  private static final int STRUCT = 2;
  private static final int OBJECT = 3;
  private static final int CHAR = 4;
  private static final int SPARSE = 5;
  private static final int DOUBLE = 6;
  private static final int FUNCTION = 16;
  private static final int OPAQUE = 17;
  private static final int LOGICAL = 1 << 9;
  private static final int COMPLEX = 1 << 11;

  /** The numeric classes, from double on. Their entries may be stored in a narrower type. */
  private static final List<String> NUMBERS =
      List.of("f8", "f4", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8");

  /** Reads the elements that precede the entries. */
  static MatValue read(MatElements in) {
    if (!in.hasNext()) {
      return new MatValue(DOUBLE, List.of(0L, 0L), "", "");
    }
    int flags = in.next().bytes().getInt();
    if ((flags & 0xFF) == OPAQUE) {
      String name = Bytes.name(in.next().bytes());
      in.next();
      return new MatValue(flags, List.of(), name, Bytes.name(in.next().bytes()));
    }
    Element axes = in.next();
    if (axes.count() < 2 || axes.count() > 1024) {
      throw new IllegalStateException("a variable claims " + axes.count() + " axes");
    }
    List<Long> shape =
        LongStream.range(0, axes.count())
            .mapToObj(k -> axes.type().bits(axes.data(), k) & 0xFFFF_FFFFL)
            .toList();
    String name = Bytes.name(in.next().bytes());
    String type =
        switch (flags & 0xFF) {
          case OBJECT -> Bytes.name(in.next().bytes());
          case FUNCTION -> "function_handle";
          default -> "";
        };
    return new MatValue(flags, shape, name, type);
  }

  boolean isStruct() {
    return kind() == STRUCT && Array.product(shape) == 1;
  }

  /** The arrays in a struct, named by their path as in version 7.3, and the structs themselves. */
  static void addFields(
      Path file, String path, MatElements in, List<Array> arrays, List<Array> structs) {
    long length = (long) in.next().numbers().applyAsDouble(0);
    for (ByteBuffer names = in.next().bytes(); names.hasRemaining(); ) {
      String name = path + "/" + Bytes.name(Bytes.take(names, length));
      Element field = in.next();
      MatElements rest = field.inner();
      MatValue value = read(rest);
      if (value.isStruct()) {
        addFields(file, name, rest, arrays, structs);
      } else {
        arrays.add(value.array(file, name, field::inner));
      }
    }
    structs.add(ArrayNames.group(path));
  }

  /** {@code load} gives all of the value's elements, with its head. */
  Array array(Path file, String path, Supplier<MatElements> load) {
    Supplier<MatElements> entries =
        () -> {
          MatElements in = load.get();
          read(in);
          return in;
        };
    if ((flags & COMPLEX) != 0) {
      return new Array(path, shape, true, Array.COMPLEX);
    }
    return switch (kind()) {
      case OBJECT, FUNCTION, OPAQUE -> Matlab.object(path, type);
      case STRUCT ->
          isStruct() ? ArrayNames.group(path) : new Array(path, shape, true, Matlab.STRUCTS);
      case CELL -> Matlab.cells(path, shape, later(file, () -> labels(file, path, entries.get())));
      case CHAR ->
          Matlab.words(file, path, shape, later(file, () -> codes(file, entries.get().next())));
      case SPARSE ->
          new Array(
              path,
              shape,
              false,
              new Array.Numbers(
                  Dtype.DOUBLE, later(file, () -> sparse(file, path, entries.get()))));
      default -> {
        if (kind() < DOUBLE || kind() >= FUNCTION) {
          yield Array.unusable(path, "has the unknown class " + kind(), true);
        }
        Supplier<LongToDoubleFunction> numbers = later(file, () -> numbers(entries.get().next()));
        yield new Array(
            path, shape, true, new Array.Numbers(Dtype.of(NUMBERS.get(kind() - DOUBLE)), numbers));
      }
    };
  }

  private int kind() {
    return flags & 0xFF;
  }

  private LongToDoubleFunction numbers(Element entries) {
    requireCount(entries.count());
    return entries.numbers();
  }

  /** SciPy counts characters, and MATLAB counts the units of UTF-16. */
  private LongToDoubleFunction codes(Path file, Element letters) {
    if (letters.count() == 0) {
      // Some writers store nothing for a text of blanks.
      return _ -> ' ';
    }
    if (letters.tag() != MatElements.UTF8) {
      return numbers(letters.tag() == MatElements.INT8 ? letters.unsignedBytes() : letters);
    }
    Limits.reserve(file, "a text", 12.0 * (double) letters.count());
    String text = Dtype.decode(letters.bytes(), UTF_8);
    int[] codes =
        (text.length() == Array.product(shape) ? text.chars() : text.codePoints()).toArray();
    requireCount(codes.length);
    return i -> codes[(int) i];
  }

  private List<String> labels(Path file, String path, MatElements in) {
    List<String> labels = new ArrayList<>();
    for (long i = 0, count = Array.product(shape); i < count; i++) {
      Element cell = in.next();
      labels.add(Matlab.label(file, path, i, read(cell.inner()).array(file, path, cell::inner)));
    }
    return labels;
  }

  private LongToDoubleFunction sparse(Path file, String path, MatElements in) {
    requireCount(shape.get(0) * shape.get(1));
    Element indices = in.next();
    Element starts = in.next();
    Element values = in.next();
    // MATLAB tags the values of a logical matrix as doubles, but writes a byte for each.
    if ((flags & LOGICAL) != 0
        && (double) values.count() < starts.numbers().applyAsDouble(shape.get(1))) {
      values = values.unsignedBytes();
    }
    List<Array> parts = new ArrayList<>();
    for (Element part : List.of(starts, indices, values)) {
      parts.add(
          new Array(
              path, List.of(part.count()), true, new Array.Numbers(part.type(), part::numbers)));
    }
    return new SparseMatrix(file, path, shape.get(0), shape.get(1))
        .ofLines(false, parts.get(0), parts.get(1), parts.get(2))
        .numbers(file)
        .load()
        .get();
  }

  private void requireCount(long count) {
    if (count != Array.product(shape)) {
      throw new IllegalStateException("a variable has not as many entries as it claims");
    }
  }

  private static <R> Supplier<R> later(Path file, Input.Step<R> step) {
    return () -> Input.distrusted(file, step);
  }
}
