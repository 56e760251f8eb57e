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

/** MATLAB's files of versions 5 to 7. Only the variables that are used get decompressed in full. */
final class Mat implements BufferAllocator {
  private static final double BEST_RATIO = 1040;

  private final Path file;
  private final Path path;
  private final long length;

  private Mat(Path file, Path path, long length) {
    this.file = file;
    this.path = path;
    this.length = length;
  }

  static Container open(Path file, Path path) throws IOException {
    Mat mat = new Mat(file, path, Files.size(path));
    List<Array> arrays = new ArrayList<>();
    mat.read(header -> {
      if (!header.getName().isEmpty()) {
        arrays.add(mat.describe(header));
      }
      return false;
    });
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

  private Array describe(Mat5Reader.EntryHeader header) {
    String name = header.getName();
    List<Long> shape =
        Arrays.stream(header.getDimensions()).mapToObj(Integer::toUnsignedLong).toList();
    Array.Content content =
        switch (header.getType()) {
          case Int8, UInt8 -> numbers(name, 1);
          case Int16, UInt16 -> numbers(name, 2);
          case Single, Int32, UInt32 -> numbers(name, 4);
          case Double, Int64, UInt64, Sparse -> numbers(name, 8);
          case Character, Cell -> new Array.Texts(() -> Input.distrusted(file, () -> texts(name)));
          default ->
              new Array.Unusable(
                  "is a struct or an object; save its matrices as variables of their own");
        };
    boolean letters = header.getType() == MatlabType.Character;
    return new Array(
        name,
        letters ? shape.subList(0, 1) : shape,
        true,
        header.isComplex() ? Array.COMPLEX : content);
  }

  private Object variable(String name) {
    return read(header -> header.getName().equals(name)).getEntries().iterator().next().getValue();
  }

  private Array.Numbers numbers(String name, int width) {
    return new Array.Numbers(
        width, () -> Input.distrusted(file, () -> numbers((Matrix) variable(name))));
  }

  private LongToDoubleFunction numbers(Matrix matrix) {
    if (matrix instanceof Sparse sparse) {
      int rows = sparse.getNumRows();
      double[] dense = new double[Math.multiplyExact(rows, sparse.getNumCols())];
      sparse.forEach((row, column, real, _) -> dense[column * rows + row] = real);
      return i -> dense[(int) i];
    }
    // A matrix that holds less than its header claims fails here, where that becomes a refusal.
    matrix.getDouble(Arrays.stream(matrix.getDimensions()).reduce(1, Math::multiplyExact) - 1);
    return switch (matrix.getType()) {
      case Int64 -> i -> Array.exact(matrix.getLong((int) i));
      case UInt64 -> i -> Array.exactUnsigned(matrix.getLong((int) i));
      default -> i -> matrix.getDouble((int) i);
    };
  }

  private LongFunction<String> texts(String name) {
    List<String> texts = new ArrayList<>();
    Object variable = variable(name);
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
