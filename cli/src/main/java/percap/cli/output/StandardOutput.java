package percap.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;

/**
 * The process's standard output. Unlike {@code System.out} it throws when a write fails: a {@link
 * ClosedPipe} if the reader has left, and otherwise the cause, such as a full disk.
 */
public final class StandardOutput extends PrintWriter {
  /** Asking the system takes a tenth of a second the first time, which short runs are spared. */
  private static final long GRACE_NANOS = 1_000_000_000;

  private final long start = System.nanoTime();
  private final Sink sink;

  public StandardOutput() {
    this(new Sink());
  }

  private StandardOutput(Sink sink) {
    super(sink, false, UTF_8);
    this.sink = sink;
  }

  /** Whether a reader has had anything yet, and so may have had enough. */
  boolean hasWritten() {
    return sink.written;
  }

  /** Throws if the reader has left, which the next write may not show for hours. */
  void requireReader() {
    if (System.nanoTime() - start > GRACE_NANOS && ClosedPipe.isStandardOutput()) {
      throw new ClosedPipe();
    }
  }

  /** Its exceptions are unchecked, because a {@code PrintWriter} swallows the others. */
  private static final class Sink extends OutputStream {
    private final OutputStream file = new FileOutputStream(FileDescriptor.out);
    private volatile boolean written;

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      try {
        file.write(bytes, offset, length);
        written = true;
      } catch (IOException e) {
        throw ClosedPipe.caused(e)
            ? new ClosedPipe()
            : new UncheckedIOException(
                new IOException("standard output cannot be written: " + e.getMessage(), e));
      }
    }
  }
}
