package percap.io.hdf5;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.LongUnaryOperator;
import percap.io.array.Bytes;

/**
 * HDF5's scale-offset filter. It packs each element's distance from the least into a few bits,
 * after rounding floats to some decimal places.
 */
final class ScaleOffset {
  private static final int HEADER = 21;

  // The places of the settings.
  private static final int DIGITS = 1;
  private static final int IS_FLOAT = 3;
  private static final int WIDTH = 4;
  private static final int IS_BIG_ENDIAN = 6;
  private static final int HAS_FILL = 7;
  private static final int FILL = 8;

  private ScaleOffset() {}

  static byte[] decode(byte[] stored, int[] settings, int size) {
    int width = settings[WIDTH];
    if (settings[IS_FLOAT] == 0 && settings[DIGITS] == Byte.SIZE * width) {
      return stored;
    }
    ByteBuffer in = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
    int bits = in.getInt();
    Hdf5Filters.require(width > 0 && width <= Long.BYTES && bits >= 0 && bits <= Byte.SIZE * width);
    LongUnaryOperator restore = restorer(settings, Bytes.unsigned(in, Math.min(8, in.get())));
    long fill = Integer.toUnsignedLong(settings[FILL]) | (long) settings[FILL + 1] << 32;
    in.position(HEADER);
    byte[] out = new byte[size];
    long bit = (long) Byte.SIZE * HEADER;
    for (int at = 0; at < size; at += width) {
      long value = 0;
      if (bits == Byte.SIZE * width) {
        value = Bytes.unsigned(in, width);
      } else {
        for (long end = bit + bits; bit < end; bit++) {
          value = value << 1 | ((stored[(int) (bit >> 3)] >> (7 - (int) (bit & 7))) & 1);
        }
        boolean filled = settings[HAS_FILL] != 0 && value == (1L << bits) - 1;
        value = filled ? fill : restore.applyAsLong(value);
      }
      for (int k = 0; k < width; k++) {
        out[at + (settings[IS_BIG_ENDIAN] != 0 ? width - 1 - k : k)] = (byte) (value >> (8 * k));
      }
    }
    return out;
  }

  /** From a distance to an element's bits, in the arithmetic of its type. */
  private static LongUnaryOperator restorer(int[] settings, long least) {
    double scale = Math.pow(10, settings[DIGITS]);
    if (settings[IS_FLOAT] == 0) {
      return steps -> steps + least;
    }
    return settings[WIDTH] == Float.BYTES
        ? steps ->
            Float.floatToRawIntBits(
                (float) steps / (float) scale + Float.intBitsToFloat((int) least))
        : steps ->
            Double.doubleToRawLongBits((double) steps / scale + Double.longBitsToDouble(least));
  }
}
