package percap.io.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import percap.io.AtomicFile;
import percap.io.BadFile;
import percap.io.run.RunFiles;

/**
 * A file that a command writes for the user. It replaces only earlier output of the same kind, an
 * empty file, or a file with the very same bytes.
 *
 * <p>Each file is stamped with its kind and checksum, in an extended attribute. Not every file
 * system has those, and a copy may lose them, so a file without a stamp is judged by its signature.
 *
 * @param kind what messages and the stamp call the command or option that writes it
 * @param signature whether a file's first bytes, as Latin-1, show it to be earlier output
 */
public record OutputFile(Path path, String kind, Predicate<String> signature) {
  /** For files that cannot be told from a user's own by their content. */
  public static final Predicate<String> NO_SIGNATURE = _ -> false;

  private static final String STAMP = "user:percap";
  private static final int SIGNATURE_BYTES = 2048;

  /**
   * Checks, before any work is done, that there is a place for the file.
   *
   * @throws BadFile if there is none, or the path names a run's records
   */
  public void requireWritable() throws IOException {
    if (RunFiles.isRecords(AtomicFile.writableTarget(path))) {
      throw new BadFile(path, "is where a run keeps its records; write to another file");
    }
  }

  /**
   * Checks that too, and that any file which is there may be replaced whatever the new content.
   *
   * @throws BadFile if not
   */
  public void requireReplaceable() throws IOException {
    requireWritable();
    if (!Files.exists(path) || Files.size(path) == 0) {
      return;
    }
    Optional<String> stamp = storedStamp();
    if (stamp.isPresent() ? !stamp.get().equals(stampOf(path)) : !signature.test(start())) {
      throw new BadFile(
          path,
          "exists, and is not known to be the unchanged output of %s; delete it, or write elsewhere"
              .formatted(kind));
    }
  }

  /** Writes the file in one step, unless that would replace what must be kept. */
  public void write(AtomicFile.Content content) throws IOException {
    requireWritable();
    try (AtomicFile replacement = new AtomicFile(path)) {
      replacement.fill(content);
      stamp(replacement.partial);
      if (!Files.isRegularFile(path) || Files.mismatch(path, replacement.partial) >= 0) {
        requireReplaceable();
      }
      replacement.commit();
    }
  }

  private void stamp(Path file) throws IOException {
    byte[] stamp = stampOf(file).getBytes(ISO_8859_1);
    try {
      Files.setAttribute(file, STAMP, stamp);
    } catch (IOException | UnsupportedOperationException _) {
      // This file system has no extended attributes.
    }
  }

  private Optional<String> storedStamp() {
    try {
      return Optional.of(new String((byte[]) Files.getAttribute(path, STAMP), ISO_8859_1));
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  private String stampOf(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      long size = in.transferTo(OutputStream.nullOutputStream());
      return "%s, %d bytes, crc32c:%08x".formatted(kind, size, in.getChecksum().getValue());
    }
  }

  private String start() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return new String(in.readNBytes(SIGNATURE_BYTES), ISO_8859_1);
    }
  }
}
