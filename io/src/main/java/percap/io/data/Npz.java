package percap.io.data;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import percap.io.BadFile;

/** NumPy's zip archive of .npy files. */
final class Npz {
  /** Deflate cannot shrink anything by more. */
  private static final double BEST_RATIO = 1040;

  private Npz() {}

  static Container open(Path file, Path path) throws IOException {
    List<Array> arrays = new ArrayList<>();
    try (ZipFile zip = new ZipFile(path.toFile())) {
      for (ZipEntry entry : zip.stream().filter(e -> e.getName().endsWith(".npy")).toList()) {
        String name = entry.getName().substring(0, entry.getName().length() - ".npy".length());
        if (entry.getSize() > BEST_RATIO * (double) Files.size(path)) {
          throw new BadFile(
              file, "array " + BadFile.quote(name) + " claims more bytes than the file can hold");
        }
        arrays.add(Npy.array(file, name, entry.getSize(), () -> member(path, entry)));
      }
    }
    if (arrays.isEmpty()) {
      throw new BadFile(
          file,
          "it is a zip archive without .npy arrays; unpack it, or if it is a spreadsheet, save it as CSV");
    }
    if (arrays.stream().map(Array::name).toList().containsAll(List.of("format", "shape", "data"))) {
      Array matrix = Input.distrusted(file, () -> sparse(file, arrays));
      return new Container(file, "sparse .npz", List.of(matrix));
    }
    return new Container(file, ".npz", arrays);
  }

  /** The matrix whose parts SciPy's save_npz wrote. */
  private static Array sparse(Path file, List<Array> parts) {
    String format = ((Array.Texts) part(file, parts, "format").content()).load().get().apply(0);
    if (!List.of("csr", "csc", "coo").contains(format) || part(file, parts, "shape").size() != 2) {
      throw new BadFile(
          file,
          "it is a sparse array in SciPy's format %s; save a matrix as csr, csc or coo"
              .formatted(BadFile.quote(format)));
    }
    Function<String, LongToDoubleFunction> numbers =
        name -> part(file, parts, name).numbers(file).load().get();
    LongToDoubleFunction shape = numbers.apply("shape");
    return SparseMatrix.array(
        file,
        "",
        (long) Math.max(0, shape.applyAsDouble(0)),
        (long) Math.max(0, shape.applyAsDouble(1)),
        matrix -> {
          LongToDoubleFunction values = numbers.apply("data");
          if (!format.equals("coo")) {
            matrix.addCompressed(
                format.equals("csr"), numbers.apply("indptr"), numbers.apply("indices"), values);
            return;
          }
          LongToDoubleFunction rows = numbers.apply("row");
          LongToDoubleFunction columns = numbers.apply("col");
          for (long k = 0, end = part(file, parts, "data").size(); k < end; k++) {
            matrix.add(
                (int) rows.applyAsDouble(k),
                (int) columns.applyAsDouble(k),
                values.applyAsDouble(k));
          }
        });
  }

  private static Array part(Path file, List<Array> parts, String name) {
    return parts.stream()
        .filter(part -> part.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new BadFile(file, "its sparse matrix lacks the array '" + name + "'"));
  }

  /** A stream that owns its archive, and compares the checksum, which ZipFile does not. */
  @SuppressWarnings("InputStreamSlowMultibyteRead") // The superclass reads in bulk.
  private static InputStream member(Path path, ZipEntry entry) throws IOException {
    ZipFile zip = new ZipFile(path.toFile());
    return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
      @Override
      public int read() throws IOException {
        int next = super.read();
        if (next < 0 && getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException("the checksum of " + entry.getName() + " is wrong");
        }
        return next;
      }

      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }
}
