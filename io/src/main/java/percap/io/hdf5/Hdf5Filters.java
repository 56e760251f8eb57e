package percap.io.hdf5;

import io.jhdf.filter.ByteShuffleFilter;
import io.jhdf.filter.Lz4Filter;
import io.jhdf.object.message.FilterPipelineMessage;
import io.jhdf.object.message.FilterPipelineMessage.FilterInfo;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import percap.io.BadFile;
import percap.io.array.Bytes;

/** Undoes the filters through which the chunks of an HDF5 dataset were written. */
final class Hdf5Filters {
  /** With what filters may add, this still fits an array. */
  static final int LARGEST_CHUNK = 7 << 28;

  private static final int DEFLATE = 1;
  private static final int SHUFFLE = 2;
  private static final int FLETCHER32 = 3;
  private static final int SCALE_OFFSET = 6;
  private static final int LZF = 32000;
  private static final int LZ4 = 32004;
  private static final int BITSHUFFLE = 32008;

  /** Filters that are not read, and whose names a file need not hold. */
  private static final Map<Integer, String> NAMES =
      Map.of(
          4,
          "szip",
          5,
          "nbit",
          307,
          "bzip2",
          32001,
          "blosc",
          32015,
          "zstd",
          BITSHUFFLE,
          "bitshuffle with zstd");

  private final List<FilterInfo> filters;

  Hdf5Filters(Hdf5Object dataset) {
    filters =
        dataset
            .message(Hdf5Object.FILTERS)
            .map(in -> new FilterPipelineMessage(in, new BitSet()).getFilters())
            .orElse(List.of());
  }

  /** What follows the dataset's name in a refusal, if one of its filters is not read. */
  Optional<String> obstacle() {
    return filters.stream()
        .filter(filter ->
            switch (filter.getId()) {
              case DEFLATE, SHUFFLE, FLETCHER32, SCALE_OFFSET, LZF, LZ4 -> false;
              case BITSHUFFLE -> !Bitshuffle.reads(filter.getData());
              default -> true;
            })
        .findFirst()
        .map(filter ->
            "is compressed with the filter %s (number %d), which is not read; save it with gzip or lzf"
                .formatted(
                    BadFile.quote(NAMES.getOrDefault(filter.getId(), filter.getName())),
                    filter.getId()));
  }

  /** The {@code size} bytes of a chunk. */
  byte[] decode(byte[] stored, BitSet skipped, int size) {
    // No stage is much larger than the chunk, which bounds what a damaged one can allocate.
    int most = size + size / 16 + 1024;
    byte[] bytes = stored;
    for (int k = filters.size() - 1; k >= 0; k--) {
      int[] settings = filters.get(k).getData();
      if (!skipped.get(k)) {
        bytes =
            switch (filters.get(k).getId()) {
              case DEFLATE -> inflate(bytes, most);
              case SHUFFLE -> unshuffle(bytes, settings);
              case FLETCHER32 -> verified(bytes);
              case SCALE_OFFSET -> ScaleOffset.decode(bytes, settings, size);
              case LZF -> lzf(bytes, most);
              case LZ4 -> lz4(bytes, settings, most);
              default -> Bitshuffle.decode(bytes, settings, most);
            };
      }
    }
    require(bytes.length == size);
    return bytes;
  }

  private static byte[] inflate(byte[] in, int most) {
    try (Inflater inflater = new Inflater()) {
      inflater.setInput(in);
      byte[] out = new byte[most];
      int length = inflater.inflate(out);
      require(inflater.finished());
      return Arrays.copyOf(out, length);
    } catch (DataFormatException e) {
      throw new IllegalStateException("a chunk fails its checksum or cannot be inflated", e);
    }
  }

  private static byte[] unshuffle(byte[] in, int[] settings) {
    // HDF5 leaves the width out for text of variable length, and then shuffles nothing.
    return settings.length == 0 || settings[0] > in.length
        ? in
        : new ByteShuffleFilter().decode(in, settings);
  }

  /** Fletcher's two sums, of big-endian pairs of bytes, in ones' complement. */
  private static byte[] verified(byte[] in) {
    int length = in.length - Integer.BYTES;
    long low = 0;
    long high = 0;
    for (int at = 0; at < length; ) {
      for (int end = at + Math.min(length - at, 1 << 16); at < end; at += 2) {
        low += (in[at] & 0xFF) << 8 | (at + 1 < length ? in[at + 1] & 0xFF : 0);
        high += low;
      }
      low = (low - 1) % 0xFFFF + 1;
      high = (high - 1) % 0xFFFF + 1;
    }
    int sum = (int) (high << 16 | low);
    int stored = ByteBuffer.wrap(in).order(ByteOrder.LITTLE_ENDIAN).getInt(length);
    // Before version 1.6.3, HDF5 swapped the bytes of each sum.
    if (stored != sum && stored != Integer.rotateLeft(Integer.reverseBytes(sum), 16)) {
      throw new IllegalStateException("the Fletcher32 checksum of a chunk is wrong");
    }
    return Arrays.copyOf(in, length);
  }

  /** jhdf's decoder must be told the length of its output, which an earlier filter may change. */
  private static byte[] lzf(byte[] in, int most) {
    byte[] out = new byte[most];
    int to = 0;
    for (int at = 0; at < in.length; ) {
      int control = in[at++] & 0xFF;
      if (control < 32) {
        System.arraycopy(in, at, out, to, control + 1);
        at += control + 1;
        to += control + 1;
      } else {
        int end = to + 2 + (control >> 5 == 7 ? 7 + (in[at++] & 0xFF) : control >> 5);
        int distance = ((control & 31) << 8 | (in[at++] & 0xFF)) + 1;
        for (; to < end; to++) {
          out[to] = out[to - distance];
        }
      }
    }
    return Arrays.copyOf(out, to);
  }

  /** The sizes are checked first, since jhdf allocates what they claim. */
  private static byte[] lz4(byte[] in, int[] settings, int most) {
    ByteBuffer sizes = ByteBuffer.wrap(in);
    require(sizes.getLong() <= most && sizes.getInt() > 0);
    while (sizes.remaining() >= Integer.BYTES) {
      Bytes.take(sizes, sizes.getInt());
    }
    return new Lz4Filter().decode(in, settings);
  }

  static void require(boolean sizeIsRight) {
    if (!sizeIsRight) {
      throw new IllegalStateException("a chunk has the wrong size");
    }
  }
}
