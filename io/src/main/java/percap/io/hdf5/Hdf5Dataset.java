package percap.io.hdf5;

import io.jhdf.object.message.DataSpace;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.array.Bytes;
import percap.io.input.Limits;

/** Gathers the bytes of an HDF5 dataset in C order, however they are stored. */
final class Hdf5Dataset {
  private static final int COMPACT = 0;
  private static final int CONTIGUOUS = 1;
  private static final int CHUNKED = 2;
  private static final int NEVER_FILLED = 1;

  interface Job<R> {
    R run(Hdf5Dataset dataset) throws IOException;
  }

  final Hdf5Object header;
  final Hdf5Type type;

  /** What messages call it. */
  final String title;

  private final Hdf5File file;
  private final DataSpace space;
  private final long[] lengths;
  private final int width;

  /** How many entries have been found in the file. */
  private long written;

  Hdf5Dataset(Hdf5Object header, String title) {
    this.header = header;
    this.title = title;
    file = header.file;
    type = Hdf5Type.of(header.required(Hdf5Object.DATATYPE));
    space = DataSpace.readDataSpace(header.required(Hdf5Object.DATASPACE), file.getSuperblock());
    lengths = space.getDimensionsAsLong();
    width = type.dtype().width();
    if (Arrays.stream(lengths).anyMatch(length -> length < 0)) {
      throw new IllegalStateException("a dataset has an axis without a length");
    }
  }

  /** Runs a job on this dataset after its file has been closed. */
  <R> R reopened(Job<R> job) {
    return file.reopened(
        open -> job.run(new Hdf5Dataset(new Hdf5Object(open, header.address), title)));
  }

  List<Long> shape() {
    return Arrays.stream(lengths).boxed().toList();
  }

  long size() {
    return space.getTotalLength();
  }

  /** Why its bytes cannot be had, although the file may be sound. */
  Optional<String> obstacle() {
    ByteBuffer layout = header.required(Hdf5Object.LAYOUT);
    if (layout.get(0) > 5) {
      return Optional.of("has a layout of version " + layout.get(0) + ", and only 1 to 5 are read");
    }
    if (header.message(Hdf5Object.EXTERNAL_FILES).isPresent()) {
      return Optional.of("is stored in external files, which are not read; copy it into this one");
    }
    if (layout.get(0) > 3 && layout.get(1) > CHUNKED) {
      return Optional.of("is a virtual dataset, which is not read; save a copy of its entries");
    }
    return new Hdf5Filters(header).obstacle();
  }

  /** What unwritten entries read as. Without one they are zero. */
  Optional<MemorySegment> fillValue() {
    return header
        .message(Hdf5Object.FILL_VALUE)
        .flatMap(in ->
            in.get(0) < 3
                ? Optional.of(in.position(4)).filter(_ -> in.get(3) != 0)
                : Optional.of(in.position(2)).filter(_ -> (in.get(1) & 32) != 0))
        .or(() -> header.message(Hdf5Object.OLD_FILL_VALUE))
        .filter(in -> in.getInt() > 0)
        .map(in -> MemorySegment.ofBuffer(Bytes.take(in, width)));
  }

  /** Whether the last {@link #read} found every entry in the file. */
  boolean wasWhole() {
    return written >= size();
  }

  MemorySegment read() throws IOException {
    Optional<String> obstacle = obstacle();
    if (obstacle.isPresent()) {
      throw new BadFile(file.name, title + " " + obstacle.get());
    }
    double bytes = (double) size() * width;
    ByteBuffer layout = header.required(Hdf5Object.LAYOUT);
    int version = layout.get();
    int kind = layout.get(version < 3 ? 2 : 1);
    layout.position(version < 3 ? 8 : 2);
    written = kind == CHUNKED ? 0 : size();
    long address = kind == CONTIGUOUS ? file.address(layout) : Hdf5File.NOWHERE;
    if (address != Hdf5File.NOWHERE) {
      if (version >= 3 && (double) file.length(layout) != bytes) {
        throw new IOException(title + " has not as many entries as it claims");
      }
      return file.load(title, address, bytes);
    }
    MemorySegment data = file.allocate(title, bytes);
    switch (kind) {
      case COMPACT -> {
        Bytes.skip(layout, version < 3 ? 4L * layout.get(1) + 4 : 2);
        data.copyFrom(MemorySegment.ofBuffer(Bytes.take(layout, data.byteSize())));
      }
      case CONTIGUOUS -> {
        written = 0;
        prefill(data);
      }
      case CHUNKED -> readChunks(layout, version, data);
      default -> throw new IOException(title + " has an unknown layout");
    }
    if (!wasWhole() && isNeverFilled()) {
      throw new BadFile(
          file.name, title + " has parts that were never written, and no fill value for them");
    }
    return data;
  }

  private boolean isNeverFilled() {
    return header
        .message(Hdf5Object.FILL_VALUE)
        .filter(in -> (in.get(0) < 3 ? in.get(2) : (in.get(1) >> 2) & 3) == NEVER_FILLED)
        .isPresent();
  }

  private void prefill(MemorySegment data) {
    fillValue()
        .filter(_ -> data.byteSize() > 0)
        .ifPresent(value -> {
          data.copyFrom(value);
          for (long done = width; done < data.byteSize(); done *= 2) {
            MemorySegment.copy(data, 0, data, done, Math.min(done, data.byteSize() - done));
          }
        });
  }

  private void readChunks(ByteBuffer layout, int version, MemorySegment data) throws IOException {
    int flags = version > 3 ? layout.get() : 0;
    int axes = version < 3 ? layout.get(1) : layout.get();
    long tree = version > 3 ? Hdf5File.NOWHERE : file.address(layout);
    int lengthBytes = version > 3 ? layout.get() : 4;
    long[] shape = new long[lengths.length];
    Arrays.setAll(shape, _ -> Bytes.unsigned(layout, lengthBytes));
    // The last axis of a chunk is that of an element's bytes.
    if (axes != shape.length + 1 || Bytes.unsigned(layout, lengthBytes) != width) {
      throw new IOException("the chunks of " + title + " do not fit its shape and type");
    }
    long bytes = Arrays.stream(shape).reduce(width, Math::multiplyExact);
    // A filter holds its input, its output, and a copy of that.
    double held = data.isMapped() ? 0 : (double) data.byteSize();
    Limits.reserve(file.name, title + " with a chunk", held + 3.0 * (double) bytes);
    if (bytes > Hdf5Filters.LARGEST_CHUNK) {
      throw new BadFile(file.name, title + " has chunks of more than 1.75 GiB, which is the limit");
    }
    prefill(data);
    Hdf5Filters filters = new Hdf5Filters(header);
    Hdf5Chunks chunks =
        new Hdf5Chunks(
            file,
            shape,
            bytes,
            space.getMaxSizes(),
            chunk -> {
              long[] inside = inside(chunk.corner(), shape);
              if (Arrays.stream(inside).allMatch(length -> length > 0)) {
                if ((flags & 1) != 0 && !Arrays.equals(inside, shape)) {
                  // This flag exempts the chunks at the edges from all filters.
                  chunk.skipped().set(0, Integer.SIZE);
                }
                byte[] stored = file.map(chunk.address(), chunk.size()).array();
                byte[] plain = filters.decode(stored, chunk.skipped(), (int) bytes);
                place(MemorySegment.ofArray(plain), shape, chunk.corner(), inside, data);
              }
            });
    if (version > 3) {
      chunks.inIndex(layout, (flags & 2) != 0);
    } else {
      chunks.inOldTree(tree);
    }
  }

  /** The shape of the part of a chunk that lies within the dataset. */
  private long[] inside(long[] corner, long[] shape) {
    if (IntStream.range(0, shape.length)
        .anyMatch(k -> corner[k] < 0 || corner[k] % shape[k] != 0)) {
      throw new IllegalStateException("a chunk of " + title + " is out of place");
    }
    long[] inside = new long[shape.length];
    Arrays.setAll(inside, axis -> Math.min(shape[axis], lengths[axis] - corner[axis]));
    return inside;
  }

  /** Copies each run of entries along the last axis. */
  private void place(
      MemorySegment chunk, long[] shape, long[] corner, long[] inside, MemorySegment data) {
    int last = shape.length - 1;
    long runs = Arrays.stream(inside, 0, last).reduce(1, Math::multiplyExact);
    long[] index = new long[shape.length];
    for (long run = 0; run < runs; run++) {
      long from = 0;
      long to = 0;
      for (int axis = 0; axis <= last; axis++) {
        from = from * shape[axis] + index[axis];
        to = to * lengths[axis] + corner[axis] + index[axis];
      }
      MemorySegment.copy(chunk, from * width, data, to * width, inside[last] * width);
      for (int axis = last - 1; axis >= 0 && ++index[axis] == inside[axis]; axis--) {
        index[axis] = 0;
      }
    }
    written += runs * inside[last];
  }
}
