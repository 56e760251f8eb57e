package percap.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** UTF-8 text, streamed once as lines of cells. Its first lines decide the separator. */
public final class TextFile {
  private static final int SAMPLE_LINES = 50;
  private static final int SAMPLE_WIDTH = 2000;
  private static final int MOST_SAMPLED = 1 << 24;
  private static final int LONGEST_LINE = 1 << 28;

  /** On a tie the first wins; a comma is last, since it may be a decimal mark. */
  private static final List<Character> SEPARATORS = List.of(';', '\t', '|', ' ', ',');

  private final Path name;
  private final PushbackReader reader;
  private final List<String> sample;

  /** The stream stays the caller's to close. */
  public TextFile(Path name, InputStream in) throws IOException {
    this.name = name;
    Reader decoded = new InputStreamReader(in, UTF_8);
    StringBuilder start = new StringBuilder();
    char[] buffer = new char[1 << 14];
    int breaks = 0;
    int count;
    while (breaks < 4 * SAMPLE_LINES
        && start.length() < MOST_SAMPLED
        && (count = decoded.read(buffer)) > 0) {
      start.append(buffer, 0, count);
      for (int i = 0; i < count; i++) {
        breaks += buffer[i] == '\n' || buffer[i] == '\r' ? 1 : 0;
      }
    }
    String head = start.toString().replace("\uFEFF", "");
    if (head.indexOf(0) >= 0) {
      throw new BadFile(name, "it is not UTF-8 text, but UTF-16 or binary; save it as UTF-8");
    }
    reader = new PushbackReader(decoded, head.length() + 1);
    reader.unread(head.toCharArray());
    sample =
        head.lines()
            .filter(line -> !line.isBlank())
            .limit(SAMPLE_LINES)
            .map(TextFile::clip)
            .toList();
  }

  /** The beginnings of the first lines that are not blank. */
  public List<String> sample() {
    return sample;
  }

  /** Splits by the separator that leaves the most digits in cells that are numbers. */
  public Iterator<Line> lines() {
    char best = 0;
    long most = -2;
    for (char separator : SEPARATORS) {
      long score = score(separator);
      if (score > most) {
        best = separator;
        most = score;
      }
    }
    return lines(best);
  }

  /** The lines that are not empty. A space stands for any run of spaces and tabs. */
  public Iterator<Line> lines(char separator) {
    return split(reader, separator);
  }

  private static String clip(String line) {
    if (line.length() <= SAMPLE_WIDTH) {
      return line;
    }
    String start = line.substring(0, SAMPLE_WIDTH);
    return start.chars().filter(c -> c == '"').count() % 2 == 0 ? start : start + '"';
  }

  private long score(char separator) {
    String text = String.join("\n", sample);
    if (text.indexOf(separator) < 0 && separator != ' ') {
      return 0;
    }
    long digits = 0;
    try {
      for (Iterator<Line> lines = split(new StringReader(text), separator); lines.hasNext(); ) {
        Line line = lines.next();
        for (int c = 0; c < line.to() && line.width() > 1; c++) {
          digits += line.isNumber(c) ? line.length(c) - (line.mark(c) == 0 ? 0 : 1) : 0;
        }
      }
    } catch (BadFile _) {
      return -1;
    }
    return digits;
  }

  private Iterator<Line> split(Reader text, char separator) {
    Cells cells = new Cells(separator == ' ');
    Iterator<Line> lines =
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .trimWhitespacesAroundQuotes(
                separator != ' ' && String.join("", sample).contains(separator + " \""))
            .build(cells, new Plain(text, separator == ' '))
            .iterator();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        try {
          return lines.hasNext();
        } catch (CsvParseException _) {
          throw new BadFile(
              name, "line " + cells.line() + " has a misplaced quote, or is too long");
        }
      }

      @Override
      public Line next() {
        return lines.next();
      }
    };
  }

  /** The library's own handlers allow too few cells for wide data, and make a string of each. */
  private static final class Cells extends AbstractBaseCsvCallbackHandler<Line> {
    private final Line.Builder builder = new Line.Builder();
    private final boolean spaced;

    Cells(boolean spaced) {
      this.spaced = spaced;
    }

    long line() {
      return getStartingLineNumber();
    }

    @Override
    protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
      if (builder.weight() > LONGEST_LINE) {
        throw new CsvParseException("the line is too long");
      }
      if (length > 0 || quoted || !spaced) {
        builder.add(text, offset, offset + length);
      }
    }

    @Override
    @SuppressWarnings("NullAway") // The library skips a record that is null.
    protected @Nullable Line buildRecord() {
      Line line = builder.build(line());
      return line.to() == 0 ? null : line;
    }
  }

  /** Replaces typographic minus signs and spaces, and the marks that end or join files. */
  private static final class Plain extends Reader {
    private final Reader text;
    private final boolean spaced;

    Plain(Reader text, boolean spaced) {
      this.text = text;
      this.spaced = spaced;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = text.read(buffer, offset, length);
      for (int i = offset; i < offset + count; i++) {
        char c = buffer[i];
        if (c < ' ' || c > '~') {
          buffer[i] =
              switch (c) {
                case '\u2212' -> '-';
                case '\u00A0', '\u202F', '\uFEFF', '\u001A' -> ' ';
                case '\t' -> spaced ? ' ' : c;
                default -> c;
              };
        }
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      text.close();
    }
  }
}
