package percap.io.hdf5;

import static percap.io.hdf5.Hdf5File.CHECKSUM;
import static percap.io.hdf5.Hdf5File.NOWHERE;

import io.jhdf.btree.BTreeV1;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import percap.io.array.Bytes;

/** Finds the chunks of an HDF5 dataset that were written, in any of the six kinds of index. */
final class Hdf5Chunks {
  /**
   * @param corner the indices of its first entry
   * @param skipped the filters that it did not pass through
   */
  @SuppressWarnings("ArrayRecordComponent") // Chunks are never compared.
  record Chunk(long[] corner, long address, long size, BitSet skipped) {}

  private final Hdf5File file;
  private final long[] shape;
  private final long[] largest;
  private final long bytes;
  private final Consumer<Chunk> action;
  private final int addressBytes;

  /** A block's signature, version, client and the address of its header. */
  private final long prefix;

  /** The axes from slowest to fastest, as arrays number their chunks. An unlimited one is first. */
  private final int[] axes;

  private int entryBytes;
  private long pageEntries;

  /**
   * @param shape that of a chunk, which has so many {@code bytes} before any filter
   * @param largest the shape to which the dataset may grow
   */
  Hdf5Chunks(Hdf5File file, long[] shape, long bytes, long[] largest, Consumer<Chunk> action) {
    this.file = file;
    this.shape = shape;
    this.bytes = bytes;
    this.largest =
        Arrays.stream(largest)
            .map(most -> Hdf5File.widened(most, file.getSizeOfLengths()))
            .toArray();
    this.action = action;
    addressBytes = file.getSizeOfOffsets();
    prefix = 6L + addressBytes;
    axes =
        IntStream.concat(
                IntStream.range(0, shape.length).filter(axis -> this.largest[axis] < 0),
                IntStream.range(0, shape.length).filter(axis -> this.largest[axis] >= 0))
            .toArray();
  }

  /** The index of layouts up to version 3. */
  void inOldTree(long address) {
    if (address != NOWHERE) {
      for (var chunk : BTreeV1.createDataBTree(file, address, shape.length).getChunks()) {
        action.accept(
            new Chunk(
                chunk.getChunkOffset(),
                chunk.getAddress(),
                chunk.getSize(),
                chunk.getFilterMask()));
      }
    }
  }

  /** {@code layout} is the rest of a newer layout message, from the kind of index on. */
  void inIndex(ByteBuffer layout, boolean filteredSingle) {
    int kind = layout.get();
    long size = filteredSingle ? file.length(layout) : bytes;
    BitSet skipped = BitSet.valueOf(Bytes.take(layout, filteredSingle ? 4 : 0));
    int parameterBytes = new int[] {0, 0, 1, 5, 6}[kind - 1];
    long address = file.address(Bytes.skip(layout, parameterBytes));
    if (address == NOWHERE) {
      return;
    }
    switch (kind) {
      case 1 -> action.accept(new Chunk(new long[shape.length], address, size, skipped));
      case 2 -> inSequence(address);
      case 3 -> inFixedArray(address);
      case 4 -> inExtensibleArray(address);
      default -> Hdf5Tree.forEach(file, address, this::treeRecord);
    }
  }

  private void inSequence(long address) {
    long count = Arrays.stream(axes).mapToLong(this::along).reduce(1, Math::multiplyExact);
    if (count > file.size() / bytes) {
      throw new IllegalStateException("a dataset claims more chunks than the file can hold");
    }
    for (long index = 0; index < count; index++) {
      action.accept(new Chunk(corner(index), address + index * bytes, bytes, new BitSet()));
    }
  }

  private void inFixedArray(long address) {
    ByteBuffer header = file.checked("FAHD", address, 8L + file.getSizeOfLengths() + addressBytes);
    entryBytes = Bytes.u8(Bytes.skip(header, 2));
    pageEntries = 1L << header.get();
    long count = file.length(header);
    long block = file.address(header);
    if (block == NOWHERE) {
      return;
    }
    if (count <= pageEntries) {
      entries(block("FADB", block, prefix, count * entryBytes), 0, count);
    } else {
      long bitmapBytes = Math.ceilDiv(count, pageEntries * Byte.SIZE);
      ByteBuffer bitmap = block("FADB", block, prefix, bitmapBytes);
      pages(block + prefix + bitmapBytes + CHECKSUM, 0, count, page -> isSet(bitmap, page));
    }
  }

  /**
   * Its first entries are in the index block. The others are in levels of data blocks, whose number
   * and size double in turn. The addresses of a later level's blocks are in a secondary block.
   */
  private void inExtensibleArray(long address) {
    long statistics = 6L * file.getSizeOfLengths();
    ByteBuffer header = file.checked("EAHD", address, 12 + statistics + addressBytes);
    entryBytes = Bytes.u8(Bytes.skip(header, 2));
    int indexBits = Bytes.u8(header);
    long first = Bytes.u8(header);
    long leastEntries = Bytes.u8(header);
    int leastBlocks = Bytes.u8(header);
    pageEntries = 1L << header.get();
    long indexAddress = file.address(Bytes.skip(header, statistics));
    if (indexAddress == NOWHERE) {
      return;
    }
    int levels = 1 + indexBits - Long.numberOfTrailingZeros(leastEntries);
    int directLevels = 2 * Integer.numberOfTrailingZeros(leastBlocks);
    long addresses = 2L * (leastBlocks - 1) + levels - directLevels;
    ByteBuffer index =
        block("EAIB", indexAddress, prefix, first * entryBytes + addresses * addressBytes);
    entries(index, 0, first);
    long lead = prefix + Math.ceilDiv(indexBits, Byte.SIZE);
    for (int level = 0; level < levels; level++) {
      long blocks = 1L << (level / 2);
      long count = leastEntries << ((level + 1) / 2);
      if (level < directLevels) {
        dataBlocks(Bytes.take(index, blocks * addressBytes), lead, first, count, _ -> true);
      } else {
        secondaryBlock(file.address(index), lead, first, blocks, count);
      }
      first += blocks * count;
    }
  }

  private void secondaryBlock(long address, long lead, long first, long blocks, long count) {
    if (address != NOWHERE) {
      long bitmapBytes =
          count > pageEntries ? blocks * Math.ceilDiv(count, pageEntries * Byte.SIZE) : 0;
      ByteBuffer block = block("EASB", address, lead, bitmapBytes + blocks * addressBytes);
      ByteBuffer bitmap = Bytes.take(block, bitmapBytes);
      dataBlocks(block, lead, first, count, page -> isSet(bitmap, page));
    }
  }

  /** Each block has {@code count} entries. Pages are numbered through all of the blocks. */
  private void dataBlocks(
      ByteBuffer addresses, long lead, long first, long count, IntPredicate written) {
    for (int k = 0; addresses.hasRemaining(); k++) {
      long address = file.address(addresses);
      int before = Math.toIntExact(k * (count / pageEntries));
      if (address != NOWHERE && count <= pageEntries) {
        entries(block("EADB", address, lead, count * entryBytes), first + k * count, count);
      } else if (address != NOWHERE) {
        pages(address + lead + CHECKSUM, first + k * count, count, p -> written.test(before + p));
      }
    }
  }

  private void pages(long address, long first, long count, IntPredicate written) {
    for (int page = 0; page * pageEntries < count; page++) {
      long length = Math.min(pageEntries, count - page * pageEntries);
      if (written.test(page)) {
        long start = address + page * (pageEntries * entryBytes + CHECKSUM);
        entries(file.checked("", start, length * entryBytes), first + page * pageEntries, length);
      }
    }
  }

  private void entries(ByteBuffer in, long first, long count) {
    for (long i = 0; i < count; i++) {
      entry(Bytes.take(in, entryBytes), corner(first + i));
    }
  }

  private void treeRecord(ByteBuffer in) {
    ByteBuffer entry = Bytes.take(in, in.remaining() - (long) Long.BYTES * shape.length);
    entry(entry, Arrays.stream(shape).map(length -> length * in.getLong()).toArray());
  }

  /** An address, followed by a size and a mask if the dataset has filters. */
  private void entry(ByteBuffer in, long[] corner) {
    long address = file.address(in);
    long size = in.hasRemaining() ? Bytes.unsigned(in, in.remaining() - 4) : bytes;
    if (address != NOWHERE) {
      action.accept(new Chunk(corner, address, size, BitSet.valueOf(in)));
    }
  }

  /** Chunks are numbered as if the dataset had grown to its largest shape. */
  private long[] corner(long index) {
    long[] corner = new long[shape.length];
    long rest = index;
    for (int k = axes.length - 1; k > 0; k--) {
      corner[axes[k]] = rest % along(axes[k]) * shape[axes[k]];
      rest /= along(axes[k]);
    }
    corner[axes[0]] = rest * shape[axes[0]];
    return corner;
  }

  private long along(int axis) {
    return Math.ceilDiv(largest[axis], shape[axis]);
  }

  /** The {@code count} bytes of a block that follow its {@code lead}. */
  private ByteBuffer block(String signature, long address, long lead, long count) {
    return Bytes.take(
        Bytes.skip(file.checked(signature, address, lead + count).rewind(), lead), count);
  }

  private static boolean isSet(ByteBuffer bitmap, int bit) {
    return (bitmap.get(bit / Byte.SIZE) & (0x80 >> (bit % Byte.SIZE))) != 0;
  }
}
