package percap.io.hdf5;

import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import percap.io.array.Bytes;

/**
 * HDF5's bitshuffle filter, alone or with LZ4. It stores each block of elements bit plane by bit
 * plane. jhdf's decoder garbles a last block that is shorter than the others.
 */
final class Bitshuffle {
  private static final int LZ4 = 2;

  private Bitshuffle() {}

  static boolean reads(int[] settings) {
    return compression(settings) == 0 || compression(settings) == LZ4;
  }

  static byte[] decode(byte[] stored, int[] settings, int most) {
    ByteBuffer in = ByteBuffer.wrap(stored);
    boolean compressed = compression(settings) == LZ4;
    int width = settings[2];
    long size = compressed ? in.getLong() : stored.length;
    int asked = compressed ? in.getInt() / width : settings.length > 3 ? settings[3] : 0;
    int block = asked != 0 ? asked : Math.max(128, (8192 / width) & -8);
    Hdf5Filters.require(size <= most && width > 0 && block > 0 && block % 8 == 0);
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(size));
    while (out.remaining() / width >= 8) {
      int count = Math.min(block, (out.remaining() / width) & -8);
      ByteBuffer planes = Bytes.take(in, compressed ? in.getInt() : (long) count * width);
      if (compressed) {
        ByteBuffer plain = ByteBuffer.allocate(count * width);
        LZ4Factory.safeInstance().safeDecompressor().decompress(planes, plain);
        planes = plain.flip();
      }
      unshuffle(planes, count, width, out);
    }
    // Up to seven elements are left as they were.
    return out.put(Bytes.take(in, out.remaining())).array();
  }

  private static void unshuffle(ByteBuffer planes, int count, int width, ByteBuffer out) {
    byte[] bytes = new byte[count * width];
    for (int plane = 0; plane < Byte.SIZE * width; plane++) {
      for (int first = 0; first < count; first += 8) {
        for (int bits = Bytes.u8(planes); bits != 0; bits &= bits - 1) {
          int element = first + Integer.numberOfTrailingZeros(bits);
          bytes[element * width + plane / 8] |= (byte) (1 << (plane % 8));
        }
      }
    }
    out.put(bytes);
  }

  private static int compression(int[] settings) {
    return settings.length > 4 ? settings[4] : 0;
  }
}
