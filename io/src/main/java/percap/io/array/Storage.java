package percap.io.array;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import percap.internal.work.Memory;
import percap.io.BadFile;
import percap.io.input.Limits;

/** Where the bytes of a loaded array are kept. Any thread may read them. */
public enum Storage {
  /** The fastest, for an array that is used all at once. */
  HEAP,

  /** For an array that is used a part at a time: unless it is small, it is mapped from a file. */
  MAPPED;

  private static final long SMALL = 1 << 16;

  /** What has to be unpacked may take this part of the memory before it goes to a file. */
  private static final int HEAP_SHARE = 8;

  /** Whether so many bytes, if they lie in their file as they are, should be {@link #map}ped. */
  public boolean maps(double count) {
    return this == MAPPED && count > SMALL;
  }

  public static MemorySegment map(Path path, long position, long count) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      if (count > channel.size() - position) {
        throw new EOFException();
      }
      return channel.map(FileChannel.MapMode.READ_ONLY, position, count, Arena.ofAuto());
    }
  }

  /**
   * Zeros to unpack {@code what} into, from the file at {@code path}, or else a refusal.
   *
   * @param held the bytes of the heap that this file takes already
   */
  public MemorySegment allocate(Path file, Path path, String what, double count, double held)
      throws IOException {
    if (this == HEAP
        || (held + count) * HEAP_SHARE <= (double) Memory.budget()
        || count > (double) Bytes.BEST_RATIO * (double) Files.size(path)) {
      Limits.reserve(file, what, held + count);
      return Bytes.allocate(file, what, count);
    }
    Path scratch = Files.createTempFile("percap", ".data");
    try (FileChannel channel = FileChannel.open(scratch, READ, WRITE, DELETE_ON_CLOSE)) {
      Path folder = scratch.toAbsolutePath().resolveSibling("");
      if (count > (double) folder.toFile().getUsableSpace()) {
        throw new BadFile(
            file,
            "%s unpacks to %s, for which %s has no room; save it uncompressed and without chunks"
                .formatted(what, Memory.show((long) count), folder));
      }
      return channel.map(FileChannel.MapMode.READ_WRITE, 0, (long) count, Arena.ofAuto());
    }
  }
}
