package percap.io.proof;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_32LE;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import percap.io.numpy.NpyHeader;

/**
 * Writes single values and vectors to an uncompressed .npz. The same arrays give the same bytes.
 */
final class NpzWriter implements AutoCloseable {
  private static final LocalDateTime DATE = LocalDateTime.of(2000, 1, 1, 0, 0);

  private final ZipOutputStream zip;

  NpzWriter(OutputStream out) {
    zip = new ZipOutputStream(out);
  }

  void whole(String name, long value) throws IOException {
    add(name, "<i8", word().putLong(value).array());
  }

  void number(String name, double value) throws IOException {
    add(name, "<f8", word().putDouble(value).array());
  }

  void vector(String name, double[] values) throws IOException {
    byte[] bytes = new byte[Double.BYTES * values.length];
    ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asDoubleBuffer().put(values);
    add(name, "<f8", bytes, values.length);
  }

  void text(String name, String text) throws IOException {
    add(name, "<U" + text.codePointCount(0, text.length()), text.getBytes(UTF_32LE));
  }

  private void add(String name, String type, byte[] data, int... shape) throws IOException {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    NpyHeader.write(header, type, shape);
    CRC32 checksum = new CRC32();
    checksum.update(header.toByteArray());
    checksum.update(data);
    ZipEntry entry = new ZipEntry(name + ".npy");
    entry.setMethod(ZipEntry.STORED);
    entry.setTimeLocal(DATE);
    entry.setSize((long) header.size() + data.length);
    entry.setCrc(checksum.getValue());
    zip.putNextEntry(entry);
    header.writeTo(zip);
    zip.write(data);
  }

  private static ByteBuffer word() {
    return ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN);
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
