package percap.io.array;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import percap.io.BadFile;

/**
 * An element type in NumPy's terms, such as {@code <f8}. The other formats map theirs to it.
 *
 * @param width bytes an element
 */
public record Dtype(String text, char kind, int width, ByteOrder order) {
  /** The kind of bfloat16, for which NumPy has no letter. */
  public static final char BFLOAT = '~';

  public static final Dtype DOUBLE = of('f', Double.BYTES, ByteOrder.nativeOrder());

  private static final Pattern FORM = Pattern.compile("([<>|=]?)([a-zA-Z])(\\d{0,6})");

  public static Dtype of(char kind, int width, ByteOrder order) {
    return new Dtype(String.valueOf(kind) + width, kind, width, order);
  }

  public static Dtype of(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      return new Dtype(text, '?', 0, ByteOrder.LITTLE_ENDIAN);
    }
    char kind = form.group(2).charAt(0);
    int width = Integer.parseInt("0" + form.group(3)) * (kind == 'U' ? 4 : 1);
    return new Dtype(
        text,
        kind,
        width,
        form.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  public boolean isNumber() {
    boolean word = width == 1 || width == 2 || width == 4 || width == 8;
    return switch (kind) {
      case 'b', 'i', 'u', BFLOAT -> word;
      case 'f' -> word && width > 1;
      default -> false;
    };
  }

  public Array.Content content(Supplier<MemorySegment> data) {
    if (isNumber()) {
      return new Array.Numbers(this, () -> numbers(data.get()));
    }
    return switch (kind) {
      case 'U', 'S' ->
          width > 0 ? new Array.Texts(charset -> texts(data.get(), charset)) : unusable();
      case 'c' -> Array.COMPLEX;
      case 'O' ->
          new Array.Unusable(
              "holds pickled objects, which are never read; save it with astype(float) or astype(str)");
      default -> unusable();
    };
  }

  private Array.Unusable unusable() {
    return new Array.Unusable(
        "has the type "
            + BadFile.quote(text)
            + "; save it as plain integers or floats of up to 64 bits");
  }

  /**
   * The usual types of large arrays are read straight from the longs of {@link Bytes#allocate},
   * which is much faster. The caller must keep to the number of entries.
   */
  public LongToDoubleFunction numbers(MemorySegment data) {
    if (order != ByteOrder.LITTLE_ENDIAN
        || order != ByteOrder.nativeOrder()
        || data.address() % Long.BYTES != 0
        || !(data.heapBase().orElse(this) instanceof long[] words)) {
      return fromBits(data);
    }
    int first = (int) (data.address() / Long.BYTES);
    // A long is shifted by the lowest six bits of the distance alone.
    return switch (String.valueOf(kind) + width) {
      case "f8" -> i -> Double.longBitsToDouble(words[first + (int) i]);
      case "f4" -> i -> Float.intBitsToFloat((int) (words[first + (int) (i >> 1)] >> (i << 5)));
      case "f2" -> i -> Float.float16ToFloat((short) (words[first + (int) (i >> 2)] >> (i << 4)));
      case "i8" -> i -> Array.exact(words[first + (int) i]);
      case "i4" -> i -> (int) (words[first + (int) (i >> 1)] >> (i << 5));
      case "i2" -> i -> (short) (words[first + (int) (i >> 2)] >> (i << 4));
      case "u2" -> i -> (char) (words[first + (int) (i >> 2)] >> (i << 4));
      case "i1" -> i -> (byte) (words[first + (int) (i >> 3)] >> (i << 3));
      case "u1" -> i -> (int) (words[first + (int) (i >> 3)] >> (i << 3)) & 0xFF;
      default -> fromBits(data);
    };
  }

  private LongToDoubleFunction fromBits(MemorySegment data) {
    if (kind == 'b') {
      return i -> bits(data, i) == 0 ? 0 : 1;
    }
    if (kind == BFLOAT) {
      return i -> Float.intBitsToFloat((int) bits(data, i) << Short.SIZE);
    }
    if (kind == 'f') {
      return switch (width) {
        case 2 -> i -> Float.float16ToFloat((short) bits(data, i));
        case 4 -> i -> Float.intBitsToFloat((int) bits(data, i));
        default -> i -> Double.longBitsToDouble(bits(data, i));
      };
    }
    long mask = -1L >>> (Long.SIZE - Byte.SIZE * width);
    return kind == 'i'
        ? i -> Array.exact(bits(data, i))
        : i -> Array.exactUnsigned(bits(data, i) & mask);
  }

  /** The sum of two entries in this type, as SciPy adds the repeated ones of a sparse matrix. */
  double sum(double a, double b) {
    int spare = Long.SIZE - Byte.SIZE * width;
    if (kind == 'f' || kind == BFLOAT) {
      return width == Double.BYTES ? a + b : (float) (a + b);
    }
    if (kind == 'b' || a == Array.INEXACT || b == Array.INEXACT) {
      return Math.max(a, b);
    }
    long wrapped = ((long) a + (long) b) << spare;
    return Array.exact(kind == 'i' ? wrapped >> spare : wrapped >>> spare);
  }

  /** An element's bits, extended by its sign. Layouts are constants, or access would be slow. */
  public long bits(MemorySegment data, long index) {
    long bits =
        switch (width) {
          case 1 -> data.get(JAVA_BYTE, index);
          case 2 -> data.getAtIndex(JAVA_SHORT_UNALIGNED, index);
          case 4 -> data.getAtIndex(JAVA_INT_UNALIGNED, index);
          default -> data.getAtIndex(JAVA_LONG_UNALIGNED, index);
        };
    return order == ByteOrder.nativeOrder()
        ? bits
        : Long.reverseBytes(bits) >> (Long.SIZE - Byte.SIZE * width);
  }

  LongFunction<String> texts(MemorySegment data, Charset charset) {
    Charset wide =
        order == ByteOrder.BIG_ENDIAN ? StandardCharsets.UTF_32BE : StandardCharsets.UTF_32LE;
    return i ->
        text(
            ByteBuffer.wrap(data.asSlice(i * width, width).toArray(JAVA_BYTE)),
            kind == 'U' ? wide : charset);
  }

  /** Without the zeros that pad it. Bytes that are no text in the charset throw. */
  public static String text(ByteBuffer bytes, Charset charset) {
    return unpadded(decode(bytes, charset));
  }

  public static String decode(ByteBuffer bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String unpadded(CharSequence text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == 0) {
      end--;
    }
    return text.subSequence(0, end).toString();
  }
}
