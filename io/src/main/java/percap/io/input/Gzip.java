package percap.io.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * A gzip stream that must end where its last member does. The JDK's own takes a later member whose
 * header is cut off or damaged for the end of the file.
 */
final class Gzip extends GZIPInputStream {
  private static final int TRAILER_BYTES = 8;

  private final Counted source;

  /** How far the source had been read when the inflater last took bytes from it. */
  private long filled;

  Gzip(InputStream source, int buffer) throws IOException {
    super(new Counted(source), buffer);
    this.source = (Counted) in;
  }

  @Override
  protected void fill() throws IOException {
    super.fill();
    filled = source.count;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count = super.read(buffer, offset, length);
    if (count < 0
        && (source.read() >= 0 || source.count != filled - inf.getRemaining() + TRAILER_BYTES)) {
      throw new ZipException("what follows a gzip member is no whole member");
    }
    return count;
  }

  private static final class Counted extends InputStream {
    private final InputStream in;
    long count;

    Counted(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      int value = in.read();
      count += value < 0 ? 0 : 1;
      return value;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = in.read(buffer, offset, length);
      count += Math.max(0, read);
      return read;
    }

    /** Some JDKs look for another member only if bytes are ready, and a pipe may have none yet. */
    @Override
    public int available() {
      return 1;
    }
  }
}
