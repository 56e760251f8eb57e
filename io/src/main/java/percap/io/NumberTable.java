package percap.io;

import java.io.ByteArrayInputStream;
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
import java.util.stream.IntStream;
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
  private static final Pattern WORD = Pattern.compile("\\p{L}{3}");

  /**
   * Reads a file.
   *
   * @throws BadFile if it is missing, too large, or not such a table
   */
  public static NumberTable read(Path file) {
    List<Line> lines = lines(file);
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
            && (above.to() == widest.to()
                || Numeral.counts(body.stream().map(line -> line.cell(widest.from())).toList()));
    int[] columns =
        body.stream()
            .flatMapToInt(line -> IntStream.range(0, line.to()).filter(line::isNumber))
            .filter(column -> !indexed || column != widest.from())
            .distinct()
            .sorted()
            .toArray();
    List<double[]> rows = new ArrayList<>();
    for (Line line : body) {
      if (columns.length > 0 && line.size() <= columns[columns.length - 1]) {
        throw new BadFile(
            file,
            "the table is ragged: line %d has %d entries, but line %d has %d"
                .formatted(line.number(), line.width(), widest.number(), widest.width()));
      }
      rows.add(Arrays.stream(columns).mapToDouble(column -> number(file, line, column)).toArray());
    }
    if (above == null || !(indexed || above.to() == widest.to())) {
      return new NumberTable(List.of(), rows);
    }
    int shift = widest.to() - above.to();
    return new NumberTable(
        Arrays.stream(columns).mapToObj(column -> above.cell(Math.max(0, column - shift))).toList(),
        rows);
  }

  private static List<Line> lines(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new BadFile(file, "it is larger than the limit of 64 MiB");
      }
      List<Line> lines = new ArrayList<>();
      new TextFile(file, new ByteArrayInputStream(bytes)).lines().forEachRemaining(lines::add);
      lines.removeIf(Line::isComment);
      return lines;
    } catch (NoSuchFileException _) {
      throw new BadFile(file, "there is no such file");
    } catch (IOException e) {
      throw new BadFile(file, "it cannot be read (" + e.getMessage() + ")");
    }
  }

  /** Whether a line, with only headings above it, is a title or a header too. */
  private static boolean isHeading(List<Line> lines, int index) {
    Line line = lines.get(index);
    if (index + 1 == lines.size()) {
      return line.numbers() == 0;
    }
    Line next = lines.get(index + 1);
    if (line.numbers() == line.width()) {
      return line.from() == next.from() + 1
          && line.to() == next.to()
          && Numeral.counts(line.cells().subList(line.from(), line.to()));
    }
    // A damaged first row must be reported, and never skipped.
    boolean worded = WORD.matcher(line.cell(line.from())).lookingAt();
    return line.numbers() == 0 || (worded && (next.numbers() == 0 || line.to() != next.to()));
  }

  private static double number(Path file, Line line, int column) {
    if (!Double.isFinite(line.value(column))) {
      throw new BadFile(file, line.describe(column) + ", where a number such as 0.25 belongs");
    }
    return line.value(column);
  }
}
