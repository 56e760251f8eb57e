package percap.io.data;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import percap.io.BadFile;
import us.hebi.matlab.mat.format.BufferAllocator;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.format.Mat5File;
import us.hebi.matlab.mat.format.Mat5Reader;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** MATLAB's files of versions 5 to 7. Only the variables that are used get decompressed in full. */
final class Mat implements BufferAllocator {
  private static final double BEST_RATIO = 1040;
  private static final Array.Unusable STRUCT =
      new Array.Unusable("is a struct; name one of its fields, as in struct/field");
  private static final Array.Unusable OBJECT =
      new Array.Unusable(
          "is an array of structs or an object; save its matrices as variables of their own");

  private final Path file;
  private final Path path;
  private final long length;

  private Mat(Path file, Path path, long length) {
    this.file = file;
    this.path = path;
    this.length = length;
  }

  /**
   * A struct must be read whole to list its fields, so that is done only where a name that was
   * {@code asked} for lies in it, or where no variable is a matrix.
   */
  static Container open(Path file, Path path, List<String> asked) throws IOException {
    Mat mat = new Mat(file, path, Files.size(path));
    List<Mat5Reader.EntryHeader> headers = new ArrayList<>();
    mat.read(header -> {
      if (!header.getName().isEmpty()) {
        headers.add(header);
      }
      return false;
    });
    List<Array> variables =
        Input.distrusted(file, () -> headers.stream().map(mat::describe).toList());
    boolean wanting = variables.stream().noneMatch(Mat::isMatrix);
    List<Array> arrays = new ArrayList<>();
    for (Array variable : variables) {
      String name = variable.name();
      if (variable.content().equals(STRUCT)
          && (wanting || asked.stream().anyMatch(field -> field.startsWith(name + "/")))) {
        arrays.addAll(Input.distrusted(file, () -> mat.fields(name, mat.variable(name))));
      } else {
        arrays.add(variable);
      }
    }
    if (arrays.stream().map(Array::name).distinct().count() < arrays.size()) {
      throw new BadFile(file, "it has two variables of one name");
    }
    return new Container(file, "MAT v5", arrays);
  }

  /** The library's own buffers are off the heap, and freeing them makes the JVM warn. */
  @Override
  public ByteBuffer allocate(int size) {
    if (size > BEST_RATIO * (double) length) {
      throw new BadFile(file, "a variable claims " + size + " bytes, more than the file can hold");
    }
    Limits.reserve(file, "a variable", size);
    return ByteBuffer.allocate(size);
  }

  @Override
  public void release(ByteBuffer buffer) {}

  private Mat5File read(Mat5Reader.EntryFilter filter) {
    return Input.distrusted(
        file,
        () -> {
          try (MatSource source =
              new MatSource(new BufferedInputStream(Files.newInputStream(path)))) {
            return Mat5.newReader(source)
                .setBufferAllocator(this)
                .disableSubsystemProcessing()
                .setEntryFilter(filter)
                .readMat();
          }
        });
  }

  private static boolean isMatrix(Array array) {
    return array.content() instanceof Array.Numbers
        && array.shape().stream().filter(length -> length > 1).count() > 1;
  }

  private Array describe(Mat5Reader.EntryHeader header) {
    String name = header.getName();
    return describe(
        name, header.getType(), header.getDimensions(), header.isComplex(), () -> variable(name));
  }

  /** The arrays in a value, named by their path as in version 7.3. */
  private List<Array> fields(String name, us.hebi.matlab.mat.types.Array value) {
    if (value instanceof Struct struct && struct.getNumElements() == 1) {
      return struct.getFieldNames().stream()
          .flatMap(field -> fields(name + "/" + field, struct.get(field)).stream())
          .toList();
    }
    boolean complex = value instanceof Matrix matrix && matrix.isComplex();
    return List.of(describe(name, value.getType(), value.getDimensions(), complex, () -> value));
  }

  private Array describe(
      String name, MatlabType type, int[] dimensions, boolean complex, Supplier<Object> value) {
    List<Long> shape = Arrays.stream(dimensions).mapToObj(Integer::toUnsignedLong).toList();
    if (type == MatlabType.Sparse && !complex) {
      return SparseMatrix.array(
          file,
          name,
          shape.get(0),
          shape.get(1),
          matrix ->
              ((Sparse) value.get())
                  .forEach((row, column, real, _) -> matrix.add(row, column, real)));
    }
    Array.Content content =
        switch (type) {
          case Int8, UInt8 -> numbers(value, 1);
          case Int16, UInt16 -> numbers(value, 2);
          case Single, Int32, UInt32 -> numbers(value, 4);
          case Double, Int64, UInt64 -> numbers(value, 8);
          case Character, Cell ->
              new Array.Texts(() -> Input.distrusted(file, () -> texts(name, value.get())));
          case Structure -> Array.product(shape) == 1 ? STRUCT : OBJECT;
          default -> OBJECT;
        };
    boolean letters = type == MatlabType.Character;
    return new Array(
        name, letters ? shape.subList(0, 1) : shape, true, complex ? Array.COMPLEX : content);
  }

  private us.hebi.matlab.mat.types.Array variable(String name) {
    return read(header -> header.getName().equals(name)).getEntries().iterator().next().getValue();
  }

  private Array.Numbers numbers(Supplier<Object> value, int width) {
    return new Array.Numbers(
        width, () -> Input.distrusted(file, () -> numbers((Matrix) value.get())));
  }

  private static LongToDoubleFunction numbers(Matrix matrix) {
    // A matrix that holds less than its header claims fails here, where that becomes a refusal.
    matrix.getDouble(Arrays.stream(matrix.getDimensions()).reduce(1, Math::multiplyExact) - 1);
    return switch (matrix.getType()) {
      case Int64 -> i -> Array.exact(matrix.getLong((int) i));
      case UInt64 -> i -> Array.exactUnsigned(matrix.getLong((int) i));
      default -> i -> matrix.getDouble((int) i);
    };
  }

  private LongFunction<String> texts(String name, Object variable) {
    List<String> texts = new ArrayList<>();
    if (variable instanceof Char letters) {
      for (int row = 0; row < letters.getNumRows(); row++) {
        texts.add(letters.getRow(row));
      }
    } else {
      Cell cell = (Cell) variable;
      for (int i = 0; i < cell.getNumElements(); i++) {
        if (!(cell.get(i) instanceof Char letters) || letters.getNumRows() > 1) {
          throw new BadFile(
              file, "cell " + (i + 1) + " of " + BadFile.quote(name) + " is not one line of text");
        }
        texts.add(letters.getNumElements() == 0 ? "" : letters.getRow(0));
      }
    }
    return i -> texts.get((int) i);
  }
}
