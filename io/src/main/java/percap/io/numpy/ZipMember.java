package percap.io.numpy;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import percap.io.array.Storage;

/** The bytes of one member of a zip archive. Their checksum is compared, which ZipFile omits. */
record ZipMember(Path path, ZipEntry entry) implements Npy.Source {
  private static final ValueLayout.OfInt WORD = JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);

  /** The stream owns its archive. */
  @Override
  @SuppressWarnings("InputStreamSlowMultibyteRead") // The superclass reads in bulk.
  public InputStream open() throws IOException {
    ZipFile zip = new ZipFile(path.toFile());
    return new CheckedInputStream(zip.getInputStream(entry), new CRC32()) {
      @Override
      public int read() throws IOException {
        int next = super.read();
        if (next < 0 && getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException("the checksum of " + entry.getName() + " is wrong");
        }
        return next;
      }

      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }

  /**
   * ZipFile does not say where a member lies, so this steps over those before it, as NumPy lays
   * them out. If the checksum there is wrong, the stream must decide whether the archive is
   * damaged.
   */
  @Override
  public Optional<MemorySegment> map() throws IOException {
    if (entry.getMethod() != ZipEntry.STORED) {
      return Optional.empty();
    }
    MemorySegment all = Storage.map(path, 0, Files.size(path));
    try (ZipFile zip = new ZipFile(path.toFile())) {
      long at = 0;
      for (ZipEntry next : zip.stream().toList()) {
        if (at < 0 || at > all.byteSize() - ZipFile.LOCHDR || all.get(WORD, at) != ZipFile.LOCSIG) {
          break;
        }
        // The lengths of the name and of the extra field, which follow the header.
        int lengths = all.get(WORD, at + ZipFile.LOCNAM);
        at += ZipFile.LOCHDR + (lengths & 0xFFFF) + (lengths >>> Short.SIZE);
        if (next.getName().equals(entry.getName()) && entry.getSize() <= all.byteSize() - at) {
          return Optional.of(all.asSlice(at, entry.getSize())).filter(this::isIntact);
        }
        at += next.getCompressedSize();
      }
    }
    return Optional.empty();
  }

  private boolean isIntact(MemorySegment bytes) {
    CRC32 checksum = new CRC32();
    long block = 1 << 30;
    for (long at = 0; at < bytes.byteSize(); at += block) {
      checksum.update(bytes.asSlice(at, Math.min(block, bytes.byteSize() - at)).asByteBuffer());
    }
    return checksum.getValue() == entry.getCrc();
  }
}
