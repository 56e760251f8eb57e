package percap.io.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import percap.internal.work.Memory;
import percap.io.BadFile;

/** Text that is streamed once, line by line, with a count of the lines that were skipped. */
public final class TextFile {
  private static final int SAMPLE_LINES = 200;
  private static final int SAMPLE_WIDTH = 2000;

  /** The most characters of a line. Splitting one takes up to 30 bytes for each. */
  static final long LONGEST = Math.min(1 << 28, Memory.budget() / 32);

  /** What messages call it. */
  public final Path name;

  private final Charset charset;
  private final BufferedReader reader;
  private final Queue<String> ahead = new ArrayDeque<>();
  private final List<String> sample = new ArrayList<>();
  private final Map<String, Skipped> skipped = new LinkedHashMap<>();
  private long number;

  /** The characters that were decoded since the last line ended. */
  private long pending;

  private record Skipped(String kind, long count, long first, String text) {
    @Override
    public String toString() {
      return "skipped %d %s %s line %d"
              .formatted(count, kind, count == 1 ? "line:" : "lines; the first is", first)
          + (text.isEmpty() ? "" : ", " + BadFile.quote(text));
    }
  }

  /** The stream stays the caller's to close. */
  public TextFile(Path name, InputStream in, Charset charset) {
    this.name = name;
    this.charset = charset;
    Reader decoded =
        new InputStreamReader(in, charset.newDecoder()) {
          @Override
          public int read(char[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            pending += count;
            if (pending > LONGEST) {
              throw refusal("a line has over " + LONGEST + " characters, too many for the heap");
            }
            return count;
          }
        };
    reader = new BufferedReader(decoded);
    long held = 0;
    String line;
    while (sample.size() < SAMPLE_LINES
        && held < Math.min(LONGEST, 1 << 23)
        && (line = decode()) != null) {
      ahead.add(line);
      held += line.length() + 8;
      if (!line.isBlank() && !line.matches("\\s*+#\\s.*+")) {
        sample.add(line.substring(0, Math.min(line.length(), SAMPLE_WIDTH)));
      }
    }
  }

  /** The beginnings of the first lines, without those that are plainly blank or comments. */
  public List<String> sample() {
    return sample;
  }

  /** The number of the line that was last returned, from 1. */
  public long number() {
    return number;
  }

  /** The remaining lines that are not blank. Each is read only when it is asked for. */
  public Stream<String> lines() {
    return Stream.generate(this::nextFilled).takeWhile(line -> !line.isEmpty());
  }

  private String nextFilled() {
    String line;
    while ((line = next()) != null && line.isBlank()) {
      skip("blank", number, "");
    }
    return line == null ? "" : line;
  }

  @Nullable String next() {
    String line = ahead.isEmpty() ? decode() : ahead.remove();
    number++;
    if (line != null && line.indexOf(0) >= 0) {
      throw refusal(number, "has a NUL, so the file is damaged or not " + charset + " text");
    }
    return line;
  }

  /** Counts a line that holds no data. {@code kind} is a word such as "comment". */
  public void skip(String kind, long line, String text) {
    Skipped old = skipped.getOrDefault(kind, new Skipped(kind, 0, line, text.strip()));
    skipped.put(kind, new Skipped(kind, old.count + 1, old.first, old.text));
  }

  /** A note for each kind of line that was skipped. */
  public List<String> notes() {
    return skipped.values().stream().map(Skipped::toString).toList();
  }

  private @Nullable String decode() {
    try {
      String line = reader.readLine();
      pending = 0;
      // A byte order mark starts a file, Ctrl-Z may end one, and files may have been joined.
      return line != null && (line.startsWith("\uFEFF") || line.startsWith("\u001A"))
          ? line.substring(1)
          : line;
    } catch (CharacterCodingException _) {
      throw refusal("it is not " + charset + " text")
          .advising("give its `encoding`, such as windows-1252");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public BadFile refusal(String problem) {
    return new BadFile(name, problem);
  }

  public BadFile refusal(long line, String problem) {
    return refusal("line " + line + " " + problem);
  }
}
