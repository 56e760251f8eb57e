package percap.io.numpy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.ArrayFile;
import percap.io.array.Bytes;
import percap.io.array.Dtype;
import percap.io.array.Storage;
import percap.io.input.Input;
import percap.io.input.Signatures;

/** NumPy's file of one array, in versions 1 to 3. */
public final class Npy {
  static final int MOST_AXES = 64;

  private static final int LONGEST_HEADER = 1 << 16;
  private static final Pattern TYPE =
      Pattern.compile("['\"]descr['\"]\\s*:\\s*(?:['\"]([^'\"]*)['\"]|\\[)");
  private static final Pattern ORDER =
      Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
  private static final Pattern SHAPE =
      Pattern.compile(
          "['\"]shape['\"]\\s*:\\s*\\(((?:\\s*+\\d{1,18}+L?+\\s*+(?:,|(?=\\))))*+)\\s*\\)");
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** The bytes of a .npy file, which may be a member of an archive. */
  interface Source {
    /** From their start, each time anew. */
    InputStream open() throws IOException;

    /** All of them, if they lie in the file as they are. */
    Optional<MemorySegment> map() throws IOException;
  }

  private Npy() {}

  public static ArrayFile open(Path file, Path path, Storage storage) throws IOException {
    long length = Files.size(path);
    Source source =
        new Source() {
          @Override
          public InputStream open() throws IOException {
            return Files.newInputStream(path);
          }

          @Override
          public Optional<MemorySegment> map() throws IOException {
            return Optional.of(Storage.map(path, 0, length));
          }
        };
    return new ArrayFile(file, ".npy", List.of(array(file, path, "", length, source, storage)));
  }

  /** Reads the header, and checks it against the {@code length} of all the bytes. */
  static Array array(Path file, Path path, String name, long length, Source source, Storage storage)
      throws IOException {
    String title = Array.title(name);
    String header;
    long start;
    try (InputStream in = source.open()) {
      byte[] lead = Bytes.exactly(in, Signatures.NPY.length() + 2);
      int version = lead[Signatures.NPY.length()];
      if (!new String(lead, ISO_8859_1).startsWith(Signatures.NPY) || version < 1 || version > 3) {
        throw new BadFile(file, title + " is not in version 1, 2 or 3 of the .npy format");
      }
      byte[] digits = Bytes.exactly(in, version == 1 ? 2 : 4);
      long size = 0;
      for (int i = 0; i < digits.length; i++) {
        size |= (digits[i] & 0xFFL) << (8 * i);
      }
      if (size > LONGEST_HEADER) {
        throw new BadFile(file, title + " claims a header of " + size + " bytes");
      }
      header = new String(Bytes.exactly(in, (int) size), ISO_8859_1);
      start = lead.length + digits.length + size;
    }
    Matcher type = TYPE.matcher(header);
    Matcher order = ORDER.matcher(header);
    Matcher axes = SHAPE.matcher(header);
    if (!type.find() || !order.find() || !axes.find()) {
      throw new BadFile(file, title + " has a damaged header, without a type, an order or a shape");
    }
    List<Long> shape =
        DIGITS.matcher(axes.group(1)).results().map(MatchResult::group).map(Long::valueOf).toList();
    if (shape.size() > MOST_AXES) {
      throw new BadFile(file, title + " claims " + shape.size() + " axes");
    }
    Dtype dtype = Dtype.of(type.group(1) == null ? "structured" : type.group(1));
    double bytes = (double) Array.product(shape) * dtype.width();
    Input.Step<MemorySegment> data =
        () -> {
          Optional<MemorySegment> mapped = storage.maps(bytes) ? source.map() : Optional.empty();
          return mapped.isPresent()
              ? mapped.get().asSlice(start)
              : load(source, start, storage.allocate(file, path, title, bytes, 0));
        };
    Array array =
        new Array(
            name,
            shape,
            order.group(1).equals("True"),
            dtype.content(() -> Input.guarded(file, data)));
    if (!(array.content() instanceof Array.Unusable) && bytes != (double) (length - start)) {
      throw new BadFile(
          file,
          "%s is %s: its header claims %s entries of %d bytes, but %d bytes follow"
              .formatted(
                  title,
                  bytes > (double) (length - start) ? "truncated" : "followed by other data",
                  array.dimensions(),
                  dtype.width(),
                  length - start));
    }
    return array;
  }

  private static MemorySegment load(Source source, long start, MemorySegment data)
      throws IOException {
    try (InputStream in = source.open()) {
      Bytes.exactly(in, (int) start);
      Bytes.fill(data, in);
      Bytes.end(in);
    }
    return data;
  }
}
