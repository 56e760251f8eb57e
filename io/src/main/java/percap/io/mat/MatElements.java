package percap.io.mat;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import percap.io.array.Bytes;
import percap.io.array.Dtype;

/** A run of the tagged elements that make up a variable of MAT v5, read one after another. */
final class MatElements {
  static final int TAG = 8;
  static final int INT8 = 1;
  static final int UINT8 = 2;
  static final int MATRIX = 14;
  static final int COMPRESSED = 15;
  static final int UTF8 = 16;

  /** The types of numbers, by their tags. The last three are UTF-8, UTF-16 and UTF-32. */
  private static final List<String> TYPES =
      List.of(
          "", "i1", "u1", "i2", "u2", "i4", "u4", "f4", "", "f8", "", "", "i8", "u8", "", "", "u1",
          "u2", "u4");

  record Element(int tag, MemorySegment data, ByteOrder order) {
    Dtype type() {
      if (tag < 0 || tag >= TYPES.size() || TYPES.get(tag).isEmpty()) {
        throw new IllegalStateException(
            "an element of type " + tag + " stands where numbers belong");
      }
      String type = TYPES.get(tag);
      return Dtype.of(type.charAt(0), type.charAt(1) - '0', order);
    }

    /** The same bytes, as numbers from 0 to 255. */
    Element unsignedBytes() {
      return new Element(UINT8, data, order);
    }

    long count() {
      return data.byteSize() / type().width();
    }

    LongToDoubleFunction numbers() {
      return type().numbers(data);
    }

    ByteBuffer bytes() {
      return ByteBuffer.wrap(data.toArray(ValueLayout.JAVA_BYTE)).order(order);
    }

    /** The elements of a matrix, such as a cell or a field. */
    MatElements inner() {
      if (tag != MATRIX) {
        throw new IllegalStateException(
            "an element of type " + tag + " stands where a matrix belongs");
      }
      return new MatElements(data, order);
    }
  }

  private final MemorySegment data;
  private final ByteOrder order;
  private long at;

  MatElements(MemorySegment data, ByteOrder order) {
    this.data = data;
    this.order = order;
  }

  long heapBytes() {
    return data.isMapped() ? 0 : data.byteSize();
  }

  boolean hasNext() {
    return at < data.byteSize();
  }

  Element next() {
    ValueLayout.OfInt word = ValueLayout.JAVA_INT_UNALIGNED.withOrder(order);
    int tag = data.get(word, at);
    // An element of up to four bytes has its size in the upper half of its tag.
    boolean small = tag >>> Short.SIZE != 0;
    long size = small ? tag >>> Short.SIZE : Integer.toUnsignedLong(data.get(word, at + 4));
    long start = at + (small ? 4 : TAG);
    at = Bytes.padded(start + size);
    return new Element(tag & 0xFFFF, data.asSlice(start, size), order);
  }
}
