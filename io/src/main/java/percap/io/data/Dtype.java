package percap.io.data;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import percap.io.BadFile;

/**
 * A NumPy element type, such as {@code <f8}.
 *
 * @param width bytes an element
 */
record Dtype(String text, char kind, int width, ByteOrder order) {
  private static final Pattern FORM = Pattern.compile("([<>|=]?)([a-zA-Z])(\\d{0,6})");

  static Dtype of(String text) {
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

  Array.Content content(Supplier<MemorySegment> data) {
    boolean word = width == 1 || width == 2 || width == 4 || width == 8;
    return switch (kind) {
      case 'b', 'i', 'u', 'f' ->
          word && !(kind == 'f' && width == 1)
              ? new Array.Numbers(width, () -> numbers(data.get()))
              : unusable();
      case 'U', 'S' -> width > 0 ? new Array.Texts(() -> texts(data.get())) : unusable();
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

  private LongToDoubleFunction numbers(MemorySegment data) {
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

  /** An element's bits, extended by its sign. Layouts are constants, or access would be slow. */
  private long bits(MemorySegment data, long index) {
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

  private LongFunction<String> texts(MemorySegment data) {
    Charset wide =
        order == ByteOrder.BIG_ENDIAN ? StandardCharsets.UTF_32BE : StandardCharsets.UTF_32LE;
    return i ->
        new String(data.asSlice(i * width, width).toArray(JAVA_BYTE), kind == 'U' ? wide : UTF_8)
            .replace("\0", "");
  }
}
