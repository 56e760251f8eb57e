package percap.io.numpy;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Starts an array in NumPy's format 1.0. Its entries follow in C order. */
public final class NpyHeader {
  private NpyHeader() {}

  /** {@code type} is in NumPy's terms, such as {@code <f8}. */
  public static void write(OutputStream out, String type, int... shape) throws IOException {
    String axes = IntStream.of(shape).mapToObj(String::valueOf).collect(Collectors.joining(", "));
    String dictionary =
        "{'descr': '"
            + type
            + "', 'fortran_order': False, 'shape': ("
            + axes
            + (shape.length == 1 ? ",), }" : "), }");
    // The data start at a multiple of 64 bytes, after 10 of preamble and a closing newline.
    String header = dictionary + " ".repeat(-(dictionary.length() + 11) & 63) + "\n";
    out.write(new byte[] {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (byte) header.length(), 0});
    out.write(header.getBytes(US_ASCII));
  }
}
