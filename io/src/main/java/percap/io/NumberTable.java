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
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A small rectangular table of numbers, read from text as people save it: separated by commas,
 * semicolons, tabs, bars or spaces; with decimal points or commas; with titles, a header, row
 * names, comments and empty rows or columns.
 *
 * @param header the columns' names; empty if it has none
 */
public record NumberTable(List<String> header, List<double[]> rows) {
  private static final int MOST_BYTES = 64 << 20;
  private static final int SAMPLE_LINES = 50;
  private static final Pattern WORD = Pattern.compile("(?i)(?!nan$|inf$|null$)\\p{L}{3}");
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

    /** Whether it starts with a row's name, and goes on with numbers alone. */
    boolean isNamed() {
      return numbers > 0 && numbers == to - from - 1 && !isNumber(cells.get(from));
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
    List<Line> body = lines.subList(first, lines.size());
    Line top = body.getFirst();
    Line above = first > 0 ? lines.get(first - 1) : top;
    // A data frame's index has no name above it, but an empty cell or none at all.
    boolean indexed =
        first > 0
            && above.to - above.from == top.to - top.from - 1
            && (above.to == top.to
                || counts(body.stream().map(line -> line.cells.get(line.from)).toList()));
    boolean headed = indexed || (first > 0 && above.to == top.to && above.from == top.from);
    int from = indexed || body.stream().allMatch(Line::isNamed) ? top.from + 1 : top.from;
    List<double[]> rows = new ArrayList<>();
    for (Line line : body) {
      if (line.to != top.to || line.from < top.from) {
        throw new BadFile(
            file,
            "the table is ragged: line %d has %d entries, but line %d has %d"
                .formatted(line.number, line.to - line.from, top.number, top.to - top.from));
      }
      rows.add(IntStream.range(from, top.to).mapToDouble(c -> number(file, line, c)).toArray());
    }
    return new NumberTable(
        headed ? above.cells.subList(above.to - (top.to - from), above.to) : List.of(), rows);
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
        boolean counts = line.to - line.from > 1 && isNumber(cell);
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
      if (line.to > 0 && !line.cells.get(line.from).startsWith("#")) {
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
    int filled = line.to - line.from;
    if (line.numbers == filled) {
      return line.from == next.from + 1
          && line.to == next.to
          && counts(line.cells.subList(line.from, line.to));
    }
    // A damaged first row must be reported, and never skipped.
    boolean worded = WORD.matcher(line.cells.get(line.from)).lookingAt();
    return line.numbers == 0
        || (worded && !(line.isNamed() && next.isNamed() && line.to == next.to));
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
