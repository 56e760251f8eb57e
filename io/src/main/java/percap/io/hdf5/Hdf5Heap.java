package percap.io.hdf5;

import io.jhdf.checksum.ChecksumUtils;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import percap.io.array.Bytes;

/**
 * A fractal heap of an HDF5 file, which holds a large set of links or attributes. Its blocks form a
 * table, in which each row after the second has blocks of twice the size.
 */
final class Hdf5Heap {
  private final Hdf5File file;
  private final Map<Long, ByteBuffer> blocks = new HashMap<>();
  private final int idBytes;
  private final boolean checksummed;
  private final int width;
  private final long firstSize;
  private final long largestDirect;
  private final int offsetBytes;
  private final int prefix;
  private final long root;
  private final int rootRows;

  Hdf5Heap(Hdf5File file, long address) {
    this.file = file;
    long offsets = file.getSizeOfOffsets();
    long lengths = file.getSizeOfLengths();
    ByteBuffer header = file.checked("FRHP", address, 22 + 12 * lengths + 3 * offsets);
    idBytes = Bytes.u16(Bytes.skip(header, 1));
    checksummed = (Bytes.skip(header, 2).get() & 2) != 0;
    width = Bytes.u16(Bytes.skip(header, 4 + 10 * lengths + 2 * offsets));
    firstSize = file.length(header);
    largestDirect = file.length(header);
    offsetBytes = Math.ceilDiv(Bytes.u16(header), Byte.SIZE);
    prefix = 5 + file.getSizeOfOffsets() + offsetBytes;
    root = file.address(Bytes.skip(header, 2));
    rootRows = Bytes.u16(header);
  }

  /** Empty for an object of several kilobytes, which is kept elsewhere. We need none so large. */
  Optional<ByteBuffer> get(ByteBuffer id) {
    if (id.get() != 0) {
      return Optional.empty();
    }
    ByteBuffer start = find(root, rootRows, firstSize, Bytes.unsigned(id, offsetBytes));
    return Optional.of(Bytes.take(start, Bytes.unsigned(id, idBytes - 1 - offsetBytes)));
  }

  /** A block without rows holds objects, and any other holds the addresses of blocks. */
  private ByteBuffer find(long address, int rows, long size, long offset) {
    long addressBytes = file.getSizeOfOffsets();
    ByteBuffer stored =
        blocks.computeIfAbsent(
            address,
            _ ->
                rows == 0
                    ? direct(address, size)
                    : file.checked("FHIB", address, prefix + addressBytes * rows * width));
    ByteBuffer block = stored.duplicate().order(stored.order()).rewind();
    if (rows == 0) {
      return Bytes.skip(block, offset);
    }
    int row = bitLength(offset / (firstSize * width));
    long childSize = firstSize << Math.max(0, row - 1);
    long within = row == 0 ? offset : offset - childSize * width;
    Bytes.skip(block, prefix + addressBytes * ((long) row * width + within / childSize));
    int childRows = childSize <= largestDirect ? 0 : bitLength(childSize / (firstSize * width));
    return find(file.address(block), childRows, childSize, within % childSize);
  }

  private ByteBuffer direct(long address, long size) {
    ByteBuffer block = file.map(address, size);
    if (checksummed) {
      // The checksum covers the whole block, with zeros in its own place.
      byte[] covered = new byte[block.limit()];
      block.get(0, covered);
      ByteBuffer.wrap(covered).putInt(prefix, 0);
      if (block.getInt(prefix) != ChecksumUtils.checksum(covered)) {
        throw new IllegalStateException("the checksum of a list of links or attributes is wrong");
      }
    }
    return block;
  }

  private static int bitLength(long value) {
    return Long.SIZE - Long.numberOfLeadingZeros(value);
  }
}
