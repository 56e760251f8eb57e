package percap.io.hdf5;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import percap.io.array.Bytes;

/** A version 2 B-tree of an HDF5 file. It indexes chunks, or a large set of links or attributes. */
final class Hdf5Tree {
  /** A node's signature, version and type. */
  private static final int PREFIX = 6;

  private final Hdf5File file;
  private final Consumer<ByteBuffer> action;
  private final int recordBytes;
  private final int countBytes;

  /** By the depth of a node, the size of its pointers to its children. */
  private final int[] pointerBytes;

  private Hdf5Tree(Hdf5File file, ByteBuffer header, Consumer<ByteBuffer> action) {
    this.file = file;
    this.action = action;
    long room = Integer.toUnsignedLong(header.getInt()) - PREFIX - Hdf5File.CHECKSUM;
    recordBytes = Bytes.u16(header);
    pointerBytes = new int[Bytes.u16(header) + 1];
    long mostBelow = room / recordBytes;
    countBytes = bytesFor(mostBelow);
    for (int depth = 1; depth < pointerBytes.length; depth++) {
      int pointer = file.getSizeOfOffsets() + countBytes + (depth > 1 ? bytesFor(mostBelow) : 0);
      long most = (room - pointer) / (recordBytes + pointer);
      mostBelow = (most + 1) * mostBelow + most;
      pointerBytes[depth] = pointer;
    }
  }

  /** Visits each record, in no particular order. */
  static void forEach(Hdf5File file, long address, Consumer<ByteBuffer> action) {
    ByteBuffer header =
        file.checked("BTHD", address, 18L + file.getSizeOfOffsets() + file.getSizeOfLengths());
    Hdf5Tree tree = new Hdf5Tree(file, Bytes.skip(header, 2), action);
    long root = file.address(Bytes.skip(header, 2));
    if (root != Hdf5File.NOWHERE) {
      tree.visit(root, tree.pointerBytes.length - 1, Bytes.u16(header));
    }
  }

  private void visit(long address, int depth, long records) {
    long size = PREFIX + records * recordBytes + (records + 1) * pointerBytes[depth];
    ByteBuffer node = file.checked(depth == 0 ? "BTLF" : "BTIN", address, size).position(PREFIX);
    for (long i = 0; i < records; i++) {
      action.accept(Bytes.take(node, recordBytes));
    }
    while (node.hasRemaining()) {
      ByteBuffer pointer = Bytes.take(node, pointerBytes[depth]);
      visit(file.address(pointer), depth - 1, Bytes.unsigned(pointer, countBytes));
    }
  }

  private static int bytesFor(long count) {
    return Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(count), Byte.SIZE);
  }
}
