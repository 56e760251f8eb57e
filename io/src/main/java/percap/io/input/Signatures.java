package percap.io.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import percap.io.BadFile;

/** Knows binary formats by their first bytes, which are given as text in ISO 8859-1. */
public final class Signatures {
  public static final String NPY = "\223NUMPY";

  private static final String HDF5 = "\211HDF\r\n\032\n";

  /**
   * Five integers: a type below 53, plus 1000 if they are big-endian; the rows and the columns;
   * whether the matrix is complex; and the length of the name that follows.
   */
  private static final Pattern MAT4 =
      Pattern.compile(
          "(?s)([\\x00-\\x34]\\x00{3}.{8}[\\x00\\x01]\\x00{3}[^\\x00]\\x00{3}"
              + "|\\x00{2}[\\x03\\x04].{9}\\x00{3}[\\x00\\x01]\\x00{3}[^\\x00])\\p{Graph}");

  private static final Map<String, String> OTHERS =
      Map.of(
          "PAR1\\x15", "a Parquet file; save it as CSV or with numpy.savez",
          "ARROW1\\x00", "an Arrow or Feather file; save it as CSV or with numpy.savez",
          ".{4}\\x00{4}\\{\"", "a safetensors file; save its tensors with numpy.savez",
          "CDF[\\x01\\x02\\x05]", "a classic netCDF file; convert it to netCDF-4",
          "\\x0e\\x03\\x13\\x01", "an HDF4 file; convert it to HDF5");

  private Signatures() {}

  static boolean isMat4(String start) {
    return MAT4.matcher(start).lookingAt();
  }

  public static boolean isMat5(String start) {
    return start.startsWith("\0\1IM", 124) || start.startsWith("\1\0MI", 124);
  }

  static boolean isHdf5(String start) {
    for (long at = 0; at < start.length(); at = next(at)) {
      if (start.startsWith(HDF5, (int) at)) {
        return true;
      }
    }
    return false;
  }

  static boolean isHdf5(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      return hdf5Start(channel) >= 0;
    }
  }

  /** Where the HDF5 in a file starts, or -1. */
  public static long hdf5Start(FileChannel channel) throws IOException {
    for (long at = 0; at < channel.size(); at = next(at)) {
      ByteBuffer bytes = ByteBuffer.allocate(HDF5.length());
      channel.read(bytes, at);
      if (new String(bytes.array(), ISO_8859_1).equals(HDF5)) {
        return at;
      }
    }
    return -1;
  }

  /** Names a format of arrays that is not read. */
  static void refuseOthers(Path file, String start) {
    if (start.indexOf(0) >= 0 || start.startsWith("PAR1")) {
      OTHERS.forEach((signature, advice) -> {
        if (Pattern.compile(signature, Pattern.DOTALL).matcher(start).lookingAt()) {
          throw new BadFile(file, "its format is not read: it is " + advice);
        }
      });
    }
  }

  /** A user's own block of 512 bytes, or of any larger power of two, may precede HDF5. */
  private static long next(long at) {
    return Math.max(512, 2 * at);
  }
}
