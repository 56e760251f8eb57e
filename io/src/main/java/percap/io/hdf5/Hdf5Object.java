package percap.io.hdf5;

import io.jhdf.GroupSymbolTableNode;
import io.jhdf.LocalHeap;
import io.jhdf.SymbolTableEntry;
import io.jhdf.btree.BTreeV1;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import percap.io.array.Array;
import percap.io.array.Bytes;

/** The header of an HDF5 group or dataset. A message in it is parsed only if it is asked for. */
final class Hdf5Object {
  static final int DATASPACE = 1;
  static final int DATATYPE = 3;
  static final int OLD_FILL_VALUE = 4;
  static final int FILL_VALUE = 5;
  static final int EXTERNAL_FILES = 7;
  static final int LAYOUT = 8;
  static final int FILTERS = 11;

  private static final int LINK_INFO = 2;
  private static final int LINK = 6;
  private static final int ATTRIBUTE = 12;
  private static final int CONTINUATION = 16;
  private static final int SYMBOL_TABLE = 17;
  private static final int ATTRIBUTE_INFO = 21;

  sealed interface Link {}

  record Hard(long address) implements Link {}

  record Soft(String path) implements Link {}

  record External(String file) implements Link {}

  private record Message(int type, boolean shared, ByteBuffer body) {}

  final Hdf5File file;
  final long address;

  private final List<Message> messages = new ArrayList<>();

  Hdf5Object(Hdf5File file, long address) {
    this.file = file;
    this.address = address;
    ByteBuffer start = file.map(address, 40);
    if (start.get(0) == 1) {
      addMessages(file.map(address + 16, start.getInt(8)), true, 3);
      return;
    }
    int flags = start.get(5);
    start.position(6 + ((flags & 32) != 0 ? 16 : 0) + ((flags & 16) != 0 ? 4 : 0));
    long size = Bytes.unsigned(start, 1 << (flags & 3));
    ByteBuffer block = file.checked("OHDR", address, start.position() + size);
    addMessages(block.position(start.position()), false, (flags & 4) != 0 ? 2 : 0);
  }

  /** {@code gap} is the number of bytes between a message's flags and its body. */
  private void addMessages(ByteBuffer block, boolean old, int gap) {
    while (block.remaining() >= (old ? 5 : 4) + gap) {
      int type = old ? Bytes.u16(block) : Bytes.u8(block);
      int size = Bytes.u16(block);
      boolean shared = (block.get() & 2) != 0;
      ByteBuffer body = Bytes.take(Bytes.skip(block, gap), size);
      if (type == CONTINUATION) {
        long next = file.address(body);
        long length = file.length(body);
        addMessages(
            old ? file.map(next, length) : file.checked("OCHK", next, length - Hdf5File.CHECKSUM),
            old,
            gap);
      } else if (type != 0) {
        messages.add(new Message(type, shared, body));
      }
    }
  }

  boolean isGroup() {
    return message(SYMBOL_TABLE).or(() -> message(LINK_INFO)).isPresent();
  }

  Optional<ByteBuffer> message(int type) {
    return all(type).stream().findFirst();
  }

  ByteBuffer required(int type) {
    return message(type)
        .orElseThrow(() -> new IllegalStateException("a header lacks its message of type " + type));
  }

  private List<ByteBuffer> all(int type) {
    List<ByteBuffer> bodies = new ArrayList<>();
    for (Message message : messages) {
      if (message.type == type) {
        ByteBuffer body = message.body.slice().order(message.body.order());
        bodies.add(message.shared ? shared(body, type) : body);
      }
    }
    return bodies;
  }

  /** The message that another object holds for this one, as a named type does. */
  ByteBuffer shared(ByteBuffer pointer, int type) {
    int version = pointer.get();
    if (pointer.get() == 1 && version == 3) {
      throw new Array.Unsupported(
          "is described in a table of shared messages, which is not read; copy it to a new file");
    }
    Bytes.skip(pointer, version == 1 ? 6 + file.getSizeOfLengths() : 0);
    return new Hdf5Object(file, file.address(pointer)).required(type);
  }

  Hdf5Attributes attributes() {
    List<ByteBuffer> found = all(ATTRIBUTE);
    message(ATTRIBUTE_INFO).ifPresent(info -> addDense(info, 2, 0, found));
    return new Hdf5Attributes(this, found);
  }

  /** The members of a group, by name. */
  Map<String, Link> links() {
    Map<String, Link> links = new HashMap<>();
    message(SYMBOL_TABLE).ifPresent(table -> addSymbols(table, links));
    List<ByteBuffer> found = all(LINK);
    message(LINK_INFO).ifPresent(info -> addDense(info, 8, 4, found));
    for (ByteBuffer link : found) {
      int flags = Bytes.skip(link, 1).get();
      int kind = (flags & 8) != 0 ? link.get() : 0;
      Bytes.skip(link, ((flags & 4) != 0 ? 8 : 0) + ((flags & 16) != 0 ? 1 : 0));
      String name = Bytes.name(Bytes.take(link, Bytes.unsigned(link, 1 << (flags & 3))));
      links.put(
          name,
          switch (kind) {
            case 0 -> new Hard(file.address(link));
            case 1 -> new Soft(Bytes.name(Bytes.take(link, Bytes.u16(link))));
            default -> new External(Bytes.name(Bytes.skip(link, 3)));
          });
    }
    return links;
  }

  private void addSymbols(ByteBuffer table, Map<String, Link> links) {
    BTreeV1 tree = BTreeV1.createGroupBTree(file, file.address(table));
    ByteBuffer names = new LocalHeap(file, file.address(table)).getDataBuffer();
    for (long node : tree.getChildAddresses()) {
      for (SymbolTableEntry entry : new GroupSymbolTableNode(file, node).getSymbolTableEntries()) {
        links.put(
            Bytes.name(names.position(entry.getLinkNameOffset())),
            entry.getCacheType() == 2
                ? new Soft(Bytes.name(names.position(entry.getLinkValueOffset())))
                : new Hard(entry.getObjectHeaderAddress()));
      }
    }
  }

  /** Beyond about eight, links and attributes move to a heap, with a tree of their heap ids. */
  private void addDense(ByteBuffer info, int counterBytes, int idAt, List<ByteBuffer> found) {
    long address = file.address(Bytes.skip(info, 2 + ((info.get(1) & 1) != 0 ? counterBytes : 0)));
    if (address != Hdf5File.NOWHERE) {
      Hdf5Heap heap = new Hdf5Heap(file, address);
      Hdf5Tree.forEach(
          file, file.address(info), entry -> heap.get(entry.position(idAt)).ifPresent(found::add));
    }
  }
}
