package percap.io.hdf5;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.jhdf.Superblock;
import io.jhdf.SymbolTableEntry;
import io.jhdf.checksum.ChecksumUtils;
import io.jhdf.storage.HdfFileChannel;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import percap.io.BadFile;
import percap.io.array.Bytes;
import percap.io.array.Storage;
import percap.io.input.Input;
import percap.io.input.Limits;
import percap.io.input.Signatures;

/**
 * The blocks of an open HDF5 file, for jhdf's parsers and ours. The layouts of all blocks are those
 * of the HDF5 File Format Specification.
 *
 * <p>jhdf reads the superblock, version 1 B-trees, symbol tables and their heaps. Its groups and
 * datasets are not used: one object that it does not know hides all others of its group, and it
 * misplaces the chunks of resizable datasets.
 */
final class Hdf5File extends HdfFileChannel {
  /** The address of what was never written. */
  static final long NOWHERE = -1;

  static final int CHECKSUM = 4;

  /** What messages call the file. */
  final Path name;

  private final Path path;
  private final Storage storage;
  private final long base;
  private final long length;
  private final Map<Long, Map<Integer, ByteBuffer>> heaps = new HashMap<>();

  /** A sound file's blocks are read about once. Damaged addresses may lead in circles. */
  private long allowance;

  interface Job<R> {
    R run(Hdf5File file) throws IOException;
  }

  private Hdf5File(Path name, Path path, Storage storage, FileChannel channel, long base)
      throws IOException {
    super(channel, Superblock.readSuperblock(channel, base));
    this.name = name;
    this.path = path;
    this.storage = storage;
    this.base = base;
    length = channel.size();
    allowance = 16 * length + (1 << 22);
    if (getSuperblock().getEndOfFileAddress() > length) {
      throw new EOFException();
    }
    if (getSuperblock().getVersionOfSuperblock() < 2 && getSizeOfOffsets() != getSizeOfLengths()) {
      throw new BadFile(
          name,
          "its addresses and lengths differ in size, which is not read; copy it to a new file");
    }
  }

  /** Opens the file for one job, and turns any failure into a refusal. */
  static <R> R read(Path name, Path path, Storage storage, Job<R> job) {
    return Input.distrusted(
        name,
        () -> {
          try (FileChannel channel = FileChannel.open(path)) {
            return job.run(
                new Hdf5File(name, path, storage, channel, Signatures.hdf5Start(channel)));
          }
        });
  }

  /** The same for a file that has been closed. */
  <R> R reopened(Job<R> job) {
    return read(name, path, storage, job);
  }

  /** The address of the root group. */
  long root() {
    return getSuperblock() instanceof Superblock.SuperblockV0V1 old
        ? new SymbolTableEntry(this, old.getRootGroupSymbolTableAddress() - base)
            .getObjectHeaderAddress()
        : ((Superblock.SuperblockV2V3) getSuperblock()).getRootGroupObjectHeaderAddress();
  }

  @Override
  public ByteBuffer readBufferFromAddress(long address, int count) {
    return map(address, count);
  }

  /** The block ends with the file if that comes first, so a damaged size allocates no more. */
  @Override
  public ByteBuffer map(long address, long count) {
    long present = Math.min(count, available(address));
    allowance -= present + 1;
    if (allowance < 0) {
      throw new IllegalStateException("its addresses lead in circles");
    }
    Limits.reserve(name, "one of its blocks", (double) present);
    ByteBuffer block = ByteBuffer.allocate(Math.toIntExact(present));
    try {
      fill(block, address);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return block.flip().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A block of {@code count} bytes, followed by their checksum, from after its signature on. */
  ByteBuffer checked(String signature, long address, long count) {
    ByteBuffer block = map(address, count + CHECKSUM);
    ChecksumUtils.validateChecksum(block);
    return signed(signature, block.rewind().limit(Math.toIntExact(count)));
  }

  private static ByteBuffer signed(String signature, ByteBuffer block) {
    if (!US_ASCII.decode(Bytes.take(block, signature.length())).toString().equals(signature)) {
      throw new IllegalStateException("a block lacks its signature " + signature);
    }
    return block;
  }

  /** Zeros, to gather an array in. */
  MemorySegment allocate(String what, double count) throws IOException {
    return storage.allocate(name, path, what, count, 0);
  }

  /** The bytes of an array that is stored in one piece. */
  MemorySegment load(String what, long address, double size) throws IOException {
    if (size > (double) available(address)) {
      throw new EOFException();
    }
    if (storage.maps(size)) {
      return Storage.map(path, base + address, (long) size);
    }
    MemorySegment data = allocate(what, size);
    try (Arena arena = Arena.ofConfined()) {
      // A channel reads straight into native memory, and into the heap only by a further copy.
      MemorySegment buffer = arena.allocate(Math.min(1 << 18, data.byteSize()));
      for (long at = 0; at < data.byteSize(); at += buffer.byteSize()) {
        long count = Math.min(buffer.byteSize(), data.byteSize() - at);
        fill(buffer.asSlice(0, count).asByteBuffer(), address + at);
        MemorySegment.copy(buffer, 0, data, at, count);
      }
    }
    return data;
  }

  private void fill(ByteBuffer block, long address) throws IOException {
    while (block.hasRemaining()) {
      if (getFileChannel().read(block, base + address + block.position()) < 0) {
        throw new EOFException();
      }
    }
  }

  long address(ByteBuffer in) {
    return widened(Bytes.unsigned(in, getSizeOfOffsets()), getSizeOfOffsets());
  }

  /** A field with all bits set means no address, or no limit. That becomes -1 at any width. */
  static long widened(long value, int width) {
    return value == -1L >>> (Long.SIZE - Byte.SIZE * width) ? -1 : value;
  }

  long length(ByteBuffer in) {
    return Bytes.unsigned(in, getSizeOfLengths());
  }

  /** The bytes of a string of variable length, which lie in a global heap. */
  ByteBuffer string(ByteBuffer element) {
    int count = element.getInt();
    if (count == 0) {
      return ByteBuffer.allocate(0);
    }
    ByteBuffer text = heaps.computeIfAbsent(address(element), this::heap).get(element.getInt());
    if (text == null) {
      throw new IllegalStateException("a text is missing from its heap");
    }
    return text.slice(0, count);
  }

  /** The objects of a global heap by their numbers. Its free space comes last, as number 0. */
  private Map<Integer, ByteBuffer> heap(long address) {
    int header = 16;
    ByteBuffer block = map(address, length(signed("GCOL", map(address, header)).position(8)));
    Map<Integer, ByteBuffer> objects = new HashMap<>();
    block.position(header);
    while (block.remaining() >= header && block.getShort(block.position()) != 0) {
      ByteBuffer head = Bytes.take(block, header);
      objects.put(Bytes.u16(head), Bytes.take(block, Bytes.padded(length(head.position(8)))));
    }
    return objects;
  }

  private long available(long address) {
    if (address < 0 || address > length - base) {
      throw new IllegalStateException("an address lies outside the file");
    }
    return length - base - address;
  }
}
