package percap.io.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import percap.io.BadFile;
import percap.io.text.TextFile;

/** A file or standard input, out of its gzip wrapper, with the format that its first bytes show. */
public final class Input {
  public enum Format {
    TEXT,
    NPY,
    NPZ,
    MAT,
    HDF5
  }

  public interface Job<R> {
    R run(Input input) throws IOException;
  }

  public interface Step<R> {
    R run() throws IOException;
  }

  private static final int BUFFER = 1 << 16;
  private static final int PEEK = 8192 + 8;

  /** What messages call it. */
  public final Path name;

  public final Format format;

  private final InputStream stream;
  private final Charset charset;

  /** The file that gives these bytes again, unless they come from a pipe. */
  private final Optional<Path> path;

  private final boolean zipped;

  /** A file or a pipe, and what messages call it. */
  public record Origin(Path name, Optional<Path> path) {
    /** The path "-" is standard input. */
    public static Origin of(Path file) {
      return file.toString().equals("-")
          ? new Origin(Path.of("standard input"), Optional.empty())
          : new Origin(file, Optional.of(file));
    }
  }

  private Input(Path name, InputStream raw, Optional<Path> path, Optional<Charset> encoding)
      throws IOException {
    this.name = name;
    this.path = path;
    charset = encoding.orElse(UTF_8);
    InputStream buffered = new BufferedInputStream(raw, BUFFER);
    zipped = peek(buffered).startsWith("\037\213");
    stream = zipped ? new BufferedInputStream(new Gzip(buffered, BUFFER), BUFFER) : buffered;
    format = format(peek(stream), encoding.isPresent());
  }

  public static <R> R read(Origin origin, Optional<Charset> encoding, Job<R> job) {
    Path name = origin.name;
    if (origin.path.isEmpty()) {
      return guarded(name, () -> job.run(new Input(name, System.in, Optional.empty(), encoding)));
    }
    Path file = origin.path.get();
    if (!Files.exists(file) || Files.isDirectory(file)) {
      throw new BadFile(
          name, Files.exists(file) ? "it is a folder; name a file" : "there is no such file");
    }
    return guarded(
        name,
        () -> {
          // Unlike a channel's stream, this one also reads named pipes.
          try (InputStream raw = new FileInputStream(file.toFile())) {
            return job.run(
                new Input(name, raw, origin.path.filter(Files::isRegularFile), encoding));
          }
        });
  }

  public TextFile text() {
    return new TextFile(name, stream, charset);
  }

  /** Where the same can be read again. What is piped, and a gzipped binary file, is copied. */
  public Origin kept() throws IOException {
    return new Origin(
        name, format == Format.TEXT && path.isPresent() ? path : Optional.of(seekable()));
  }

  /** Turns a failure to read into a refusal. */
  public static <R> R guarded(Path name, Step<R> step) {
    try {
      return step.run();
    } catch (IOException | UncheckedIOException e) {
      throw damaged(name, e);
    }
  }

  /** The same for a library that meets a damaged file with any exception at all. */
  public static <R> R distrusted(Path name, Step<R> step) {
    try {
      return step.run();
    } catch (BadFile e) {
      throw e;
    } catch (IOException
        | RuntimeException
        | AssertionError
        | StackOverflowError
        | OutOfMemoryError e) {
      throw damaged(name, e);
    }
  }

  /** The same bytes in a file that can be read in any order: a temporary one, if need be. */
  public Path seekable() throws IOException {
    if (path.isPresent() && !zipped) {
      return path.get();
    }
    Path copy = Files.createTempFile("percap", ".data");
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      byte[] buffer = new byte[BUFFER];
      long total = 0;
      for (int count = stream.read(buffer); count > 0; count = stream.read(buffer)) {
        total += count;
        Limits.reserve(name, "the stream", (double) total);
        out.write(buffer, 0, count);
      }
    }
    return copy;
  }

  public static BadFile damaged(Path name, Throwable failure) {
    Throwable cause =
        failure instanceof UncheckedIOException e && e.getCause() != null ? e.getCause() : failure;
    String detail =
        cause.getMessage() == null ? "" : " (" + BadFile.printable(cause.getMessage()) + ")";
    BadFile refusal =
        new BadFile(
            name,
            cause instanceof EOFException
                ? "it is truncated: it ends in the middle of its data"
                : "it is damaged, truncated or unreadable" + detail);
    refusal.initCause(failure);
    return refusal;
  }

  private static String peek(InputStream in) throws IOException {
    in.mark(PEEK);
    byte[] start = in.readNBytes(PEEK);
    in.reset();
    return new String(start, ISO_8859_1);
  }

  private Format format(String start, boolean encoded) throws IOException {
    if (start.startsWith(Signatures.NPY)) {
      return Format.NPY;
    }
    if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
      return Format.NPZ;
    }
    if (Signatures.isHdf5(start)
        || (path.isPresent() && !zipped && Signatures.isHdf5(path.get()))) {
      return Format.HDF5;
    }
    if (Signatures.isMat5(start) || Signatures.isMat4(start)) {
      return Format.MAT;
    }
    Signatures.refuseOthers(name, start);
    if (encoded) {
      return Format.TEXT;
    }
    if (start.startsWith("\377\376") || start.startsWith("\376\377")) {
      throw new BadFile(name, "it is UTF-16 text, not UTF-8").advising("give `encoding=UTF-16`");
    }
    if (start.startsWith("\200")) {
      throw new BadFile(
          name, "it is a pickle, which is never read; save the arrays with numpy.savez");
    }
    if (start.indexOf(0) >= 0) {
      throw new BadFile(name, "it has NUL bytes, but is no .npy, .npz, MAT or HDF5 file")
          .advising("if it is text, name its charset with `encoding`");
    }
    return Format.TEXT;
  }
}
