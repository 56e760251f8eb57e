package percap.io.mat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import percap.io.array.Array;
import percap.io.array.ArrayFile;
import percap.io.array.ArrayNames;
import percap.io.array.Bytes;
import percap.io.array.Storage;
import percap.io.input.Input;
import percap.io.input.Signatures;

/**
 * Lists the variables of MATLAB's files of versions 4 to 7, as its "MAT-File Format" lays them out.
 * Only the variables that are used get read in full.
 */
public final class Mat {
  private static final int HEADER = 128;

  /** Enough for a variable's flags, axes, name and class. */
  private static final int HEAD = 8192;

  private final Path file;
  private final Path path;
  private final ByteOrder order;
  private final Storage storage;
  private final List<Array> arrays = new ArrayList<>();
  private final List<Array> structs = new ArrayList<>();

  /** The bytes of the structs that have been read, which stay in memory. */
  private double held;

  /** {@code size} is that of its bytes in the file, which follow the tag at {@code start}. */
  private record Variable(long start, long size, boolean compressed) {}

  private record Listed(Variable variable, MatValue head) {}

  private Mat(Path file, Path path, ByteOrder order, Storage storage) {
    this.storage = storage;
    this.file = file;
    this.path = path;
    this.order = order;
  }

  /** {@code suffice} says whether variables of these names are all that is wanted. */
  public static ArrayFile open(
      Path file, Path path, Predicate<List<String>> suffice, Storage storage) {
    return Input.distrusted(
        file,
        () -> {
          String header;
          try (InputStream in = Bytes.from(path, 0)) {
            header = new String(in.readNBytes(HEADER), ISO_8859_1);
          }
          if (!Signatures.isMat5(header)) {
            return new ArrayFile(file, "MAT v4", Mat4.arrays(file, path));
          }
          ByteOrder order = header.endsWith("IM") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
          return new Mat(file, path, order, storage).list(suffice);
        });
  }

  /** A struct must be read whole to list its fields, so that is done only if they may be wanted. */
  private ArrayFile list(Predicate<List<String>> suffice) throws IOException {
    List<Listed> variables = variables();
    boolean settled =
        suffice.test(
            variables.stream()
                .map(Listed::head)
                .filter(head -> !head.isStruct())
                .map(MatValue::name)
                .toList());
    for (Listed listed : variables) {
      String name = listed.head.name();
      if (listed.head.isStruct() && !settled) {
        addFields(name, listed.variable);
      } else {
        arrays.add(
            listed.head.array(
                file,
                name,
                () -> Input.guarded(file, () -> elements(listed.variable, name, true))));
      }
    }
    return new ArrayFile("MAT v5", new ArrayNames(file, arrays, structs, Map.of()));
  }

  private void addFields(String name, Variable struct) {
    try {
      MatElements in = elements(struct, name, true);
      held += (double) in.heapBytes();
      MatValue.read(in);
      List<Array> fields = new ArrayList<>();
      MatValue.addFields(file, name, in, fields, structs);
      arrays.addAll(fields);
    } catch (IOException | RuntimeException e) {
      arrays.add(Array.failed(file, name, e));
    }
  }

  private List<Listed> variables() throws IOException {
    List<Listed> variables = new ArrayList<>();
    long length = Files.size(path);
    for (long at = HEADER; at < length; ) {
      Variable variable;
      try (InputStream in = Bytes.from(path, at)) {
        ByteBuffer tag = tag(in);
        variable =
            new Variable(at, Bytes.u32(tag.position(4)), tag.getInt(0) == MatElements.COMPRESSED);
      }
      at += MatElements.TAG + variable.size;
      if (at > length) {
        throw new EOFException();
      }
      MatValue head = MatValue.read(elements(variable, "", false));
      // The variable without a name holds the insides of MATLAB's objects.
      if (!head.name().isEmpty()) {
        variables.add(new Listed(variable, head));
      }
    }
    return variables;
  }

  /** All of a variable, with its checksum compared if it has one, or else only its head. */
  private MatElements elements(Variable variable, String name, boolean whole) throws IOException {
    try (Inflater inflater = new Inflater();
        InputStream raw =
            Bytes.from(path, variable.start + (variable.compressed ? MatElements.TAG : 0));
        InputStream in =
            variable.compressed
                ? new InflaterInputStream(raw, inflater, whole ? 1 << 16 : 512)
                : raw) {
      ByteBuffer tag = tag(in);
      int type = tag.getInt();
      long size = Bytes.u32(tag);
      if (type != MatElements.MATRIX || size > Bytes.BEST_RATIO * variable.size) {
        throw new IOException("a variable does not start as a matrix of its size");
      }
      if (!whole) {
        return new MatElements(
            MemorySegment.ofArray(Bytes.exactly(in, (int) Math.min(size, HEAD))), order);
      }
      if (!variable.compressed && storage.maps((double) size)) {
        return new MatElements(Storage.map(path, variable.start + MatElements.TAG, size), order);
      }
      MemorySegment data = storage.allocate(file, path, Array.title(name), (double) size, held);
      Bytes.fill(data, in);
      if (variable.compressed) {
        Bytes.end(in);
      }
      return new MatElements(data, order);
    }
  }

  private ByteBuffer tag(InputStream in) throws IOException {
    return ByteBuffer.wrap(Bytes.exactly(in, MatElements.TAG)).order(order);
  }
}
