package percap.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small rectangular table of numbers, read from text as people save it: separated by commas,
 * semicolons, tabs, bars or spaces; with decimal points or commas; with titles, a header, row
 * names, comments and empty rows. Columns without a number are left out.
 *
 * @param header the columns' names; empty if it has none
 */
public record NumberTable(List<String> header, List<double[]> rows) {
  private static final int MOST_BYTES = 64 << 20;
  private static final int SAMPLE_LINES = 50;
  private static final Pattern WORD = Pattern.compile("\\p{L}{3}");

  /** A spreadsheet's error values, such as #N/A and #DIV/0!, are no comments. */
  private static final Pattern COMMENT = Pattern.compile("#(?!N/A|[A-Z/0]++[!?])");

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?+(\\d++[.,]?+\\d*+|[.,]\\d++)([eE][+-]?+\\d{1,3}+)?+");

  /** The filled cells of a line are from {@code from} up to {@code to}. */
  private record Line(long number, List<String> cells, int from, int to, int numbers) {
    static Line of(long number, List<String> raw) {
      List<String> cells = raw.stream().map(String::strip).toList();
      int[] filled =
          IntStream.range(0, cells.size()).filter(c -> !cells.get(c).isEmpty()).toArray();
      int numbers = (int) cells.stream().filter(NumberTable::isNumber).count();
      return filled.length == 0
          ? new Line(number, cells, 0, 0, 0)
          : new Line(number, cells, filled[0], filled[filled.length - 1] + 1, numbers);
    }

    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }

    int width() {
      return to - from;
    }
  }

  /**
   * Reads a file.
   *
   * @throws BadFile if it is missing, too large, or not such a table
   */
  public static NumberTable read(Path file) {
    List<Line> lines;
    try {
      lines = split(text(file));
    } catch (CsvParseException e) {
      throw new BadFile(file, "it is not a table in UTF-8 text (" + e.getMessage() + ")");
    }
    int first = 0;
    while (first < lines.size() && isHeading(lines, first)) {
      first++;
    }
    if (first == lines.size()) {
      throw new BadFile(file, "found no rows of numbers; it must be a table in UTF-8 text");
    }
    return of(file, first > 0 ? lines.get(first - 1) : null, lines.subList(first, lines.size()));
  }

  /** Keeps the columns that hold numbers, but for a data frame's index. */
  private static NumberTable of(Path file, @Nullable Line above, List<Line> body) {
    Line widest = Collections.max(body, Comparator.comparingInt(Line::width));
    // An index has no name above it, but an empty cell or none at all.
    boolean indexed =
        above != null
            && above.width() == widest.width() - 1
            && (above.to == widest.to
                || counts(body.stream().map(line -> line.cell(widest.from)).toList()));
    int[] columns =
        body.stream()
            .flatMapToInt(line -> IntStream.range(0, line.to).filter(c -> isNumber(line.cell(c))))
            .filter(column -> !indexed || column != widest.from)
            .distinct()
            .sorted()
            .toArray();
    List<double[]> rows = new ArrayList<>();
    for (Line line : body) {
      if (columns.length > 0 && line.cells.size() <= columns[columns.length - 1]) {
        throw new BadFile(
            file,
            "the table is ragged: line %d has %d entries, but line %d has %d"
                .formatted(line.number, line.width(), widest.number, widest.width()));
      }
      rows.add(Arrays.stream(columns).mapToDouble(column -> number(file, line, column)).toArray());
    }
    if (above == null || !(indexed || above.to == widest.to)) {
      return new NumberTable(List.of(), rows);
    }
    int shift = widest.to - above.to;
    return new NumberTable(
        Arrays.stream(columns).mapToObj(column -> above.cell(Math.max(0, column - shift))).toList(),
        rows);
  }

  private static String text(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new BadFile(file, "it is larger than the limit of 64 MiB");
      }
      return new String(bytes, UTF_8)
          .replace("\uFEFF", "")
          .replace('\u2212', '-')
          .replace('\u00A0', ' ');
    } catch (NoSuchFileException _) {
      throw new BadFile(file, "there is no such file");
    } catch (IOException e) {
      throw new BadFile(file, "it cannot be read (" + e.getMessage() + ")");
    }
  }

  /** Splits by the separator that leaves the most text in cells that are numbers. */
  private static List<Line> split(String text) {
    String start = text.lines().limit(SAMPLE_LINES).collect(Collectors.joining("\n"));
    // On a tie the first wins; a comma is last, since it may be a decimal mark.
    char separator =
        ";\t| ,"
            .chars()
            .mapToObj(c -> (char) c)
            .max(Comparator.comparingInt(c -> score(start, c)))
            .orElseThrow();
    return split(text, separator);
  }

  private static int score(String text, char separator) {
    List<Line> lines;
    try {
      lines = split(text, separator);
    } catch (CsvParseException _) {
      return -1;
    }
    int digits = 0;
    for (Line line : lines) {
      for (String cell : line.cells) {
        boolean counts = line.width() > 1 && isNumber(cell);
        digits += counts ? (int) cell.chars().filter(Character::isDigit).count() : 0;
      }
    }
    return digits;
  }

  private static List<Line> split(String text, char separator) {
    List<Line> lines = new ArrayList<>();
    String spaced = separator == ' ' ? text.replace('\t', ' ') : text;
    for (CsvRecord record :
        CsvReader.builder()
            .fieldSeparator(separator)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(spaced)) {
      List<String> cells = new ArrayList<>(record.getFields());
      cells.removeIf(cell -> separator == ' ' && cell.isEmpty());
      Line line = Line.of(record.getStartingLineNumber(), cells);
      if (line.to > 0 && !COMMENT.matcher(line.cell(line.from)).lookingAt()) {
        lines.add(line);
      }
    }
    return lines;
  }

  /** Whether a line, with only headings above it, is a title or a header too. */
  private static boolean isHeading(List<Line> lines, int index) {
    Line line = lines.get(index);
    if (index + 1 == lines.size()) {
      return line.numbers == 0;
    }
    Line next = lines.get(index + 1);
    if (line.numbers == line.width()) {
      return line.from == next.from + 1
          && line.to == next.to
          && counts(line.cells.subList(line.from, line.to));
    }
    // A damaged first row must be reported, and never skipped.
    boolean worded = WORD.matcher(line.cell(line.from)).lookingAt();
    return line.numbers == 0 || (worded && (next.numbers == 0 || line.to != next.to));
  }

  /** Whether the cells count 0, 1, 2 or 1, 2, 3, as the names of unnamed rows and columns do. */
  private static boolean counts(List<String> cells) {
    return cells.size() > 1
        && Stream.of(0, 1)
            .anyMatch(start ->
                cells.equals(
                    IntStream.range(start, start + cells.size())
                        .mapToObj(Integer::toString)
                        .toList()));
  }

  private static boolean isNumber(String cell) {
    return NUMBER.matcher(cell).matches();
  }

  private static double number(Path file, Line line, int column) {
    String cell = line.cells.get(column);
    double value = isNumber(cell) ? Double.parseDouble(cell.replace(',', '.')) : Double.NaN;
    if (!Double.isFinite(value)) {
      String shown = cell.substring(0, Math.min(cell.length(), 30)).replaceAll("\\p{Cntrl}", "?");
      throw new BadFile(
          file,
          "line %d, column %d is %s, where a number such as 0.25 belongs"
              .formatted(line.number, column + 1, cell.isEmpty() ? "empty" : "'" + shown + "'"));
    }
    return value;
  }
}
