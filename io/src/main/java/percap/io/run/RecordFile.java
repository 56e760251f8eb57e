package percap.io.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import percap.io.AtomicFile;
import percap.io.BadFile;

/**
 * A run folder's file of records, open for its only writer. The writer holds the folder's {@link
 * Lease}, and the operating system's lock if the file system has locks. Closing any other handle of
 * the file would end that lock, so all access goes through one channel.
 */
final class RecordFile implements AutoCloseable {
  /** How a file system answers a request for a lock. */
  interface Locking {
    /**
     * Whether the lock was free.
     *
     * @throws IOException if the file system has no locks
     */
    boolean tryLock(FileChannel channel) throws IOException;
  }

  final Path path;

  private final Path folder;
  private final Locking locking;
  private final Lease lease;
  private FileChannel channel;

  /** Opens the records of a folder, and throws a {@link BadFile} if another writer has them. */
  RecordFile(Path folder) throws IOException {
    this(folder, channel -> channel.tryLock() != null, Lease.TERM);
  }

  RecordFile(Path folder, Locking locking, Duration term) throws IOException {
    this.folder = folder;
    this.locking = locking;
    path = folder.resolve(Records.FILE);
    AtomicFile.writableTarget(path);
    try (FileChannel early = FileChannel.open(path, CREATE, READ, WRITE)) {
      lease = Lease.take(folder, lock(early), term);
    }
    try {
      if (lease.wasTakenOver()) {
        AtomicFile.removeLeftovers(path);
        replace(out -> Files.copy(path, out));
      }
      // By now the name may lead to another file than the one that was opened above.
      channel = openLocked();
    } catch (IOException | RuntimeException e) {
      lease.close();
      throw e;
    }
  }

  /** The file from its start. The stream must not be closed. */
  InputStream stream() throws IOException {
    return Channels.newInputStream(channel.position(0));
  }

  /** Cuts off a torn line, and leaves the file with a header and ready for the next line. */
  void mend(Records.Tail tail) throws IOException {
    long end = channel.size();
    if (tail.torn()) {
      while (end > 0 && Character.isWhitespace(byteAt(end - 1))) {
        end--;
      }
      while (end > 0 && byteAt(end - 1) != '\n' && byteAt(end - 1) != '\r') {
        end--;
      }
      requireLease();
      channel.truncate(end);
    }
    append(
        (end > 0 && byteAt(end - 1) != '\n' ? "\n" : "")
            + (tail.headless() ? tail.header() + "\n" : ""));
  }

  /** Adds whole lines, and waits for the disk to have them. */
  void append(CharSequence lines) throws IOException {
    if (lines.isEmpty()) {
      return;
    }
    requireLease();
    long end = channel.size();
    ByteBuffer bytes = ByteBuffer.wrap(lines.toString().getBytes(UTF_8));
    try {
      while (bytes.hasRemaining()) {
        channel.write(bytes, end + bytes.position());
      }
      channel.force(false);
    } catch (IOException e) {
      channel.truncate(end);
      throw unwritable(path, e);
    }
    // A successor copies the file after it has taken the lease, so its copy has these lines.
    requireLease();
  }

  void requireLease() throws IOException {
    if (!lease.isHeld()) {
      throw new IOException(
          "another percap took over %s while this one stood still; what was stored is unharmed"
              .formatted(folder));
    }
  }

  @Override
  public void close() throws IOException {
    try (FileChannel _ = channel) {
      lease.close();
    }
  }

  static IOException unwritable(Path file, IOException cause) {
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return new IOException(
        "%s cannot be written (%s); what was stored is unharmed, and the same command resumes"
            .formatted(file, reason),
        cause);
  }

  /** Replaces all of the records in one step. The new ones may be made from the {@link #stream}. */
  void rewrite(AtomicFile.Content content) throws IOException {
    replace(content);
    FileChannel old = channel;
    channel = openLocked();
    old.close();
  }

  /** Puts a new file in its place, which an earlier writer that wakes up cannot reach. */
  private void replace(AtomicFile.Content content) throws IOException {
    try (AtomicFile copy = new AtomicFile(path)) {
      copy.fill(content);
      requireLease();
      copy.commit();
    } catch (IOException e) {
      throw unwritable(path, e);
    }
  }

  private FileChannel openLocked() throws IOException {
    FileChannel opened = FileChannel.open(path, READ, WRITE);
    try {
      lock(opened);
      return opened;
    } catch (BadFile e) {
      opened.close();
      throw e;
    }
  }

  /** Takes the operating system's lock, and returns false if the file system has none. */
  private boolean lock(FileChannel opened) {
    try {
      if (locking.tryLock(opened)) {
        return true;
      }
    } catch (OverlappingFileLockException _) {
      // It is in use by this very process.
    } catch (IOException _) {
      return false;
    }
    throw Lease.inUse(folder);
  }

  private byte byteAt(long position) throws IOException {
    ByteBuffer one = ByteBuffer.allocate(1);
    channel.read(one, position);
    return one.get(0);
  }
}
