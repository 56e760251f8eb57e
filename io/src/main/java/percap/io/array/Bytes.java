package percap.io.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import percap.io.BadFile;
import percap.io.input.Limits;

/** What the readers of binary files do with bytes. Reading from a buffer moves its position. */
public final class Bytes {
  /** Deflate cannot shrink anything by more. */
  public static final long BEST_RATIO = 1040;

  private Bytes() {}

  /** Zeros on the heap, or a refusal that names {@code what}. Longs let them exceed 2 GiB. */
  public static MemorySegment allocate(Path file, String what, double count) {
    Limits.reserve(file, what, count);
    if (count / Long.BYTES >= Integer.MAX_VALUE - 16) {
      throw new BadFile(file, what + " has more than 16 GiB, the limit for one array");
    }
    return MemorySegment.ofArray(new long[(int) (count / Long.BYTES) + 1]).asSlice(0, (long) count);
  }

  /** The bytes of a file from a position on. */
  public static InputStream from(Path path, long position) throws IOException {
    return Channels.newInputStream(FileChannel.open(path).position(position));
  }

  public static MemorySegment fill(MemorySegment data, InputStream in) throws IOException {
    byte[] buffer = new byte[(int) Math.min(1 << 16, data.byteSize())];
    for (long at = 0; at < data.byteSize(); at += buffer.length) {
      int count = (int) Math.min(buffer.length, data.byteSize() - at);
      if (in.readNBytes(buffer, 0, count) < count) {
        throw new EOFException();
      }
      MemorySegment.copy(MemorySegment.ofArray(buffer), 0, data, at, count);
    }
    return data;
  }

  public static byte[] exactly(InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(count);
    if (bytes.length < count) {
      throw new EOFException();
    }
    return bytes;
  }

  /** Reaching the end of a compressed stream lets it compare its checksum. */
  public static void end(InputStream in) throws IOException {
    if (in.read() >= 0) {
      throw new IOException("an array is longer than it claims");
    }
  }

  /** A little-endian number of up to eight bytes. */
  public static long unsigned(ByteBuffer in, int width) {
    long value = 0;
    for (int i = 0; i < width; i++) {
      value |= (in.get() & 0xFFL) << (Byte.SIZE * i);
    }
    return value;
  }

  public static int u8(ByteBuffer in) {
    return Byte.toUnsignedInt(in.get());
  }

  public static int u16(ByteBuffer in) {
    return Short.toUnsignedInt(in.getShort());
  }

  public static long u32(ByteBuffer in) {
    return Integer.toUnsignedLong(in.getInt());
  }

  public static ByteBuffer skip(ByteBuffer in, long count) {
    return in.position(Math.toIntExact(in.position() + count));
  }

  /** The next bytes, as a buffer of their own. */
  public static ByteBuffer take(ByteBuffer in, long count) {
    ByteBuffer part = in.slice(in.position(), Math.toIntExact(count)).order(in.order());
    skip(in, count);
    return part;
  }

  /** The name that ends at the next zero byte, or else with the buffer. */
  public static String name(ByteBuffer in) {
    int length = 0;
    while (length < in.remaining() && in.get(in.position() + length) != 0) {
      length++;
    }
    String name = UTF_8.decode(take(in, length)).toString();
    skip(in, Math.min(1, in.remaining()));
    return name;
  }

  /** The next multiple of eight. */
  public static long padded(long count) {
    return (count + 7) & -8L;
  }
}
