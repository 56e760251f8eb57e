package percap.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.UUID;

/**
 * Replaces a file in one step, so that a failure leaves whatever was there before. The new content
 * is written beside it under a random name, which no other thread, process or machine can choose.
 * Symbolic links are followed, and the old file's permissions are kept.
 */
public final class AtomicFile implements AutoCloseable {
  /** Writes the content to a stream, which it may close. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Linux follows no longer chain of symbolic links. */
  private static final int MOST_LINKS = 40;

  /** The file that is to be replaced, behind any symbolic links. */
  final Path target;

  /** The file that holds the new content until {@link #commit}. */
  public final Path partial;

  public AtomicFile(Path file) throws IOException {
    target = writableTarget(file);
    partial = target.resolveSibling(partialName(target, UUID.randomUUID().toString()));
    // This covers Ctrl-C and SIGTERM, which end the JVM without running any finally block.
    partial.toFile().deleteOnExit();
    Files.createFile(partial);
  }

  public static void write(Path file, Content content) throws IOException {
    try (AtomicFile replacement = new AtomicFile(file)) {
      replacement.fill(content);
      replacement.commit();
    }
  }

  /**
   * Makes a file in one step, unless one with content has its name. It does not wait for the disk,
   * so after a power cut the file may be empty.
   *
   * @return whether the name was free
   */
  public static boolean create(Path file, Content content) throws IOException {
    Path partial = file.resolveSibling(partialName(file, UUID.randomUUID().toString()));
    try {
      try (OutputStream out =
          new BufferedOutputStream(Files.newOutputStream(partial, CREATE_NEW))) {
        content.writeTo(out);
      }
      if (isEmpty(file)) {
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        link(partial, file);
      }
      return true;
    } catch (FileAlreadyExistsException _) {
      return false;
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Whether it is an ordinary file of no bytes. */
  public static boolean isEmpty(Path file) {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && file.toFile().length() == 0;
  }

  /** Unlike renaming, linking fails if another process has just taken the name. */
  private static void link(Path partial, Path file) throws IOException {
    try {
      Files.createLink(file, partial);
    } catch (FileAlreadyExistsException taken) {
      throw taken;
    } catch (IOException | UnsupportedOperationException _) {
      // This file system has no hard links.
      Files.move(partial, file);
    }
  }

  public void fill(Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial, WRITE))) {
      if (Files.exists(target) && hasPermissions(target)) {
        Files.setPosixFilePermissions(partial, Files.getPosixFilePermissions(target));
      }
      content.writeTo(out);
    }
    try (FileChannel written = FileChannel.open(partial, WRITE)) {
      written.force(true);
    }
  }

  public void commit() throws IOException {
    Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    Files.deleteIfExists(partial);
  }

  /**
   * The file behind any symbolic links. It need not exist yet.
   *
   * @throws BadFile unless it is an ordinary file that may be written, or can become one
   */
  public static Path writableTarget(Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      String kind = Files.isDirectory(file) ? "a folder" : "a FIFO, a socket or a device";
      throw new BadFile(file, "is " + kind + ", and percap writes only ordinary files");
    }
    if (Files.exists(file) && isReadOnly(file)) {
      throw new BadFile(file, "is read-only, so it is left as it is");
    }
    Path target = file.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(target); links++) {
      if (links == MOST_LINKS) {
        throw new BadFile(file, "is a symbolic link that leads round in a circle");
      }
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    Path folder = target.resolveSibling("");
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new BadFile(file, folder + " is not a folder that can be written to");
    }
    return target;
  }

  /** Deletes what killed processes left half written of a file that no other is writing. */
  public static void removeLeftovers(Path file) throws IOException {
    try (DirectoryStream<Path> leftovers =
        Files.newDirectoryStream(
            file.toAbsolutePath().resolveSibling(""), partialName(file, "*"))) {
      for (Path leftover : leftovers) {
        Files.deleteIfExists(leftover);
      }
    }
  }

  /** The file's own name is hashed, since it may be as long as a name can be. */
  private static String partialName(Path file, String unique) {
    return ".percap-%08x-%s.part".formatted(String.valueOf(file.getFileName()).hashCode(), unique);
  }

  /** The superuser may write to any file, so its permissions are looked at too. */
  private static boolean isReadOnly(Path file) throws IOException {
    return !Files.isWritable(file)
        || (hasPermissions(file)
            && !PosixFilePermissions.toString(Files.getPosixFilePermissions(file)).contains("w"));
  }

  private static boolean hasPermissions(Path file) {
    return Files.getFileAttributeView(file, PosixFileAttributeView.class) != null;
  }
}
