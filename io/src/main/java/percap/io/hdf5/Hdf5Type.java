package percap.io.hdf5;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import percap.io.array.Bytes;
import percap.io.array.Dtype;

/**
 * The element type of an HDF5 dataset or attribute.
 *
 * @param dtype how an element is stored; for {@link Kind#OTHER} its text says what it is
 * @param members the names of an enumeration's values, by their bits
 */
record Hdf5Type(Kind kind, Dtype dtype, Map<Long, String> members) {
  enum Kind {
    NUMBER,
    ENUMERATION,
    REFERENCE,
    /** Text of a fixed length, which ends at the first zero byte. */
    TERMINATED,
    /** Text of a fixed length, which ends before the last zero bytes. */
    PADDED,
    /** Text of any length. */
    VARIABLE,
    OTHER
  }

  static Hdf5Type of(ByteBuffer in) {
    int head = Bytes.u8(in);
    int flags = (int) Bytes.unsigned(in, 3);
    int width = in.getInt();
    if (width < 1) {
      throw new IllegalStateException("a type has no size");
    }
    ByteOrder order = (flags & 1) == 0 ? LITTLE_ENDIAN : BIG_ENDIAN;
    return switch (head & 15) {
      case 0, 4 ->
          fillsItsBytes(in, width) && Integer.bitCount(width) == 1 && width <= Long.BYTES
              ? plain(Kind.NUMBER, (flags & 8) != 0 ? 'i' : 'u', width, order)
              : other("holds integers of other than 8, 16, 32 or 64 bits", width);
      case 1 -> real(in, flags, width, order);
      case 3 -> plain((flags & 15) == 0 ? Kind.TERMINATED : Kind.PADDED, 'S', width, order);
      case 6 -> other("is complex, or has a compound type of several fields", width);
      case 7 ->
          (flags & 15) == 0 && width <= Long.BYTES
              ? plain(Kind.REFERENCE, 'u', width, LITTLE_ENDIAN)
              : other("holds references", width);
      case 8 -> enumeration(in, head >> 4, flags & 0xFFFF);
      case 9 ->
          (flags & 15) == 1
              ? plain(Kind.VARIABLE, 'V', width, order)
              : other("holds lists of variable length", width);
      case 10 -> other("has an array in each entry", width);
      case 11 -> other("is complex", width);
      default -> other("holds opaque bytes or times", width);
    };
  }

  private static Hdf5Type real(ByteBuffer in, int flags, int width, ByteOrder order) {
    boolean whole = fillsItsBytes(in, width);
    int exponentAt = in.get();
    int exponent = in.get();
    int mantissaAt = in.get();
    int mantissa = in.get();
    int bias = in.getInt();
    // The sign comes first, the mantissa's leading 1 is implied, and the order is not the VAX's.
    boolean ieee =
        whole
            && (flags & 0xFF70) == ((Byte.SIZE * width - 1) << 8 | 0x20)
            && mantissaAt == 0
            && exponentAt == mantissa
            && 1 + exponent + mantissa == Byte.SIZE * width
            && bias == (1 << (exponent - 1)) - 1;
    return switch (ieee ? exponent + "+" + mantissa : "") {
      case "5+10", "8+23", "11+52" -> plain(Kind.NUMBER, 'f', width, order);
      case "8+7" -> plain(Kind.NUMBER, Dtype.BFLOAT, width, order);
      default -> other("holds floats other than float16, bfloat16, float32 and float64", width);
    };
  }

  private static Hdf5Type enumeration(ByteBuffer in, int version, int count) {
    Hdf5Type base = of(in);
    if (base.kind != Kind.NUMBER) {
      return base;
    }
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int start = in.position();
      names.add(Bytes.name(in));
      if (version < 3) {
        in.position(start + (int) Bytes.padded(in.position() - start));
      }
    }
    Map<Long, String> members = new HashMap<>();
    for (int i = 0; i < count; i++) {
      members.put(base.dtype.bits(MemorySegment.ofBuffer(in), i), names.get(i));
    }
    // This is how h5py writes booleans.
    return members.equals(Map.of(0L, "FALSE", 1L, "TRUE"))
        ? plain(Kind.NUMBER, 'b', base.dtype.width(), base.dtype.order())
        : new Hdf5Type(Kind.ENUMERATION, base.dtype, members);
  }

  private static boolean fillsItsBytes(ByteBuffer in, int width) {
    int offset = Bytes.u16(in);
    return Bytes.u16(in) == Byte.SIZE * width && offset == 0;
  }

  private static Hdf5Type plain(Kind kind, char letter, int width, ByteOrder order) {
    return new Hdf5Type(kind, Dtype.of(letter, width, order), Map.of());
  }

  private static Hdf5Type other(String what, int width) {
    return new Hdf5Type(Kind.OTHER, new Dtype(what, 'V', width, LITTLE_ENDIAN), Map.of());
  }

  boolean isText() {
    return kind == Kind.TERMINATED || kind == Kind.PADDED || kind == Kind.VARIABLE;
  }

  /** The texts of {@code count} elements. They stay valid when the file is closed. */
  LongFunction<String> texts(Hdf5File file, MemorySegment data, long count, Charset charset) {
    List<ByteBuffer> texts = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      byte[] bytes = data.asSlice(i * dtype.width(), dtype.width()).toArray(JAVA_BYTE);
      ByteBuffer element = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
      for (int at = 0; kind == Kind.TERMINATED && at < element.limit(); at++) {
        if (bytes[at] == 0) {
          element.limit(at);
        }
      }
      texts.add(kind == Kind.VARIABLE ? file.string(element) : element);
    }
    return i -> Dtype.text(texts.get((int) i).duplicate(), charset);
  }
}
