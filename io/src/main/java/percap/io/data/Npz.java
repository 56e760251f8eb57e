package percap.io.data;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
      throw new BadFile(
          file, "it is a sparse matrix of SciPy's; save it dense, or in the libsvm format");
    }
    return new Container(file, ".npz", arrays);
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
