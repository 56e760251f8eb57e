package percap.io.numpy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.ArrayFile;
import percap.io.array.Bytes;
import percap.io.array.SparseMatrix;
import percap.io.array.Storage;
import percap.io.input.Input;

/** NumPy's zip archive of .npy files. */
public final class Npz {
  private Npz() {}

  public static ArrayFile open(Path file, Path path, Storage storage) throws IOException {
    List<Array> arrays = new ArrayList<>();
    try (ZipFile zip = new ZipFile(path.toFile())) {
      for (ZipEntry entry : zip.stream().filter(e -> e.getName().endsWith(".npy")).toList()) {
        String name = entry.getName().substring(0, entry.getName().length() - ".npy".length());
        arrays.add(describe(file, path, name, entry, storage));
      }
    }
    if (arrays.isEmpty()) {
      throw new BadFile(
          file,
          "it is a zip archive without .npy arrays; unpack it, or save a spreadsheet as CSV, and PyTorch's tensors with numpy.savez");
    }
    if (arrays.stream().map(Array::name).toList().containsAll(List.of("format", "shape", "data"))
        && part(file, arrays, "format").content() instanceof Array.Texts format
        && part(file, arrays, "shape").size() <= Npy.MOST_AXES) {
      Array matrix =
          Input.distrusted(
              file, () -> sparse(file, arrays, format.load().apply(ISO_8859_1).apply(0)));
      return new ArrayFile(file, "sparse .npz", List.of(matrix));
    }
    return new ArrayFile(file, ".npz", arrays);
  }

  private static Array describe(
      Path file, Path path, String name, ZipEntry entry, Storage storage) {
    try {
      if (entry.getSize() > Bytes.BEST_RATIO * Files.size(path)) {
        throw new IOException("it claims more bytes than the file can hold");
      }
      return Npy.array(file, path, name, entry.getSize(), new ZipMember(path, entry), storage);
    } catch (IOException | BadFile e) {
      return Array.failed(file, name, e);
    }
  }

  /** The matrix whose parts SciPy's save_npz wrote. */
  private static Array sparse(Path file, List<Array> parts, String format) {
    Function<String, Array> part = name -> part(file, parts, name);
    long axes = part.apply("shape").size();
    if (!List.of("csr", "csc", "coo").contains(format) || axes != 2) {
      throw new BadFile(
          file,
          "it is a sparse array of %d axes in SciPy's format %s; save a matrix as csr, csc or coo"
              .formatted(axes, BadFile.quote(format)));
    }
    LongToDoubleFunction shape = part.apply("shape").numbers(file).load().get();
    SparseMatrix matrix =
        new SparseMatrix(file, "", (long) shape.applyAsDouble(0), (long) shape.applyAsDouble(1));
    return format.equals("coo")
        ? matrix.ofCoordinates(part.apply("row"), part.apply("col"), part.apply("data"))
        : matrix.ofLines(
            format.equals("csr"), part.apply("indptr"), part.apply("indices"), part.apply("data"));
  }

  private static Array part(Path file, List<Array> parts, String name) {
    return parts.stream()
        .filter(part -> part.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new BadFile(file, "its sparse matrix lacks the array '" + name + "'"));
  }
}
