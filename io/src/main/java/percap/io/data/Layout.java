package percap.io.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.Line;
import percap.io.Numeral;

/**
 * What the first lines of a table show: its titles, header, index and extent. A line that could be
 * damaged data counts as data, so that it is reported and never skipped.
 */
final class Layout {
  static final int MOST_NOTES = 5;

  static final Pattern LABEL_NAME =
      Pattern.compile("(?i)(class|label|target|category|group|outcome|species|y)(e?s)?");

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?");
  private static final Pattern STATISTIC =
      Pattern.compile("(?i)(sum|mean|average|median|sd|std|min|max|count):?");

  /** A row of units where there are none, or a rule below the names. */
  private static final Pattern DASHES = Pattern.compile("[-:\u2013]*");

  /** The lines below the header among those given. */
  final List<Line> body;

  /** The same without the last, if those may be totals and footnotes. */
  final List<Line> rows;

  /** The columns' names; empty if there is no header. */
  final List<String> names;

  /** The columns of the table lie from {@code from} up to {@code to}. */
  final int from;

  final int to;

  /** Whether column {@code from} is a data frame's index. */
  final boolean indexed;

  final List<String> notes = new ArrayList<>();

  /** A line of the usual width, with as many numbers as any. */
  final Line typical;

  private final Path file;
  private final List<Line> lines;

  Layout(Path file, List<Line> head, ReadOptions options) {
    this.file = file;
    lines = head.stream().filter(line -> !isRemark(line, options)).toList();
    typical = typical(file, lines);
    int first = 0;
    while (first < lines.size() - 1 && isHeading(first, options)) {
      first++;
    }
    List<Line> above = head.subList(0, head.indexOf(lines.get(first)));
    List<Line> below = lines.subList(first, lines.size());
    int usual = typical.to();
    Optional<Line> header =
        options.header().orElse(true) ? header(above, below, options) : Optional.empty();
    if (header.isEmpty() && options.header().orElse(false)) {
      header = Optional.of(below.getFirst());
      below = below.subList(1, below.size());
    }
    body = below;
    from = Math.min(typical.from(), body.stream().mapToInt(Line::from).min().orElse(0));
    List<String> cells = new ArrayList<>(header.map(Layout::names).orElse(List.of()));
    rows = withoutFooters(body);
    if (header.isPresent() && cells.size() == usual - 1 && hasRowNames(rows)) {
      cells.addFirst("");
    }
    names = List.copyOf(cells);
    to = Math.max(usual, names.size());
    indexed =
        names.size() > from
            && typical.width() > 1
            && names.get(from).matches("|Unnamed: 0")
            && (rows.size() < 2 || hasRowNames(rows) || isWhole(rows));
    for (Line line : above) {
      if (!line.isComment() && header.filter(line::equals).isEmpty() && notes.size() < MOST_NOTES) {
        notes.add("skipped as a title: " + line.describe(line.from()));
      }
    }
    if (header.isPresent() && header.get().numbers() > 0 && options.header().isEmpty()) {
      notes.add(
          "line "
              + header.get().number()
              + " was taken as the header, though it has numbers; --header no reads it as data");
    }
    if (indexed) {
      notes.add("column " + (from + 1) + " has no name, and was left out as an index");
    }
  }

  /** The line with the most numbers among those of the commonest width. */
  static Line typical(Path file, List<Line> lines) {
    Map<Integer, Integer> votes = new HashMap<>();
    List<Line> numeric = lines.stream().filter(line -> line.numbers() > 0).toList();
    numeric.forEach(line -> votes.merge(line.to(), 1, Integer::sum));
    return numeric.reversed().stream()
        .max(
            Comparator.<Line>comparingInt(line -> votes.getOrDefault(line.to(), 0))
                .thenComparingInt(Line::numbers))
        .orElseThrow(() ->
            new BadFile(
                file,
                lines.isEmpty()
                    ? "it is empty"
                    : "found no rows of numbers, separated by commas, semicolons, tabs, bars or spaces; "
                        + lines.getLast().describe(lines.getLast().from())));
  }

  /** A label in the first column may start with the sign of a comment. */
  static boolean isRemark(Line line, ReadOptions options) {
    return line.isComment()
        && !(options.label().isPresent()
            && line.length(line.from()) > 1
            && line.numbers() > 0
            && line.numbers() == line.width() - 1);
  }

  static boolean isTotal(Line line) {
    return !line.isNumber(line.from()) && TOTAL.matcher(line.cell(line.from())).matches();
  }

  /** Whether a line that ends the table reads like its total, a statistic or a footnote. */
  boolean isFooter(Line line) {
    int first = line.from();
    boolean remark =
        line.to() != typical.to()
            && isWord(line, first)
            && (line.numbers() == 0 || typical.isNumber(first))
            && 2 * line.numbers() <= line.width();
    return isTotal(line)
        || ((remark || STATISTIC.matcher(line.cell(first)).matches())
            && !recurs(line, first, lines.subList(0, lines.size() / 2)));
  }

  private List<Line> withoutFooters(List<Line> below) {
    int end = below.size();
    while (end > 1 && isFooter(below.get(end - 1))) {
      end--;
    }
    return below.subList(0, end);
  }

  private boolean isHeading(int index, ReadOptions options) {
    Line line = lines.get(index);
    List<Line> rest = lines.subList(index + 1, lines.size());
    if (rest.stream().noneMatch(other -> other.numbers() > 0)) {
      return false;
    }
    long words =
        IntStream.range(0, line.to()).filter(c -> typical.isNumber(c) && isWord(line, c)).count();
    boolean named = isWord(line, line.from()) && !recurs(line, line.from(), rest);
    if (line.to() != typical.to() && named && (words > 0 || line.numbers() == 0)) {
      return true;
    }
    if (!options.header().orElse(true)) {
      return false;
    }
    if (index > 0
        && line.numbers() == 0
        && line.cells().stream().allMatch(DASHES.asMatchPredicate())) {
      return true;
    }
    int last = line.to() - 1;
    if (words > line.numbers() && (line.numbers() == 0 || words > 1)) {
      return !(isWord(line, last) && recurs(line, last, rest));
    }
    return options.header().isEmpty()
        && (index == 0 || lines.get(index - 1).to() != typical.to())
        && isNumbered(line, rest);
  }

  /** Whether a line with numbers names the columns, as that of a data frame without names does. */
  private boolean isNumbered(Line line, List<Line> rest) {
    int last = line.to() - 1;
    boolean worded = isWord(line, last) && !recurs(line, last, rest);
    if (worded
        && LABEL_NAME.matcher(line.cell(last)).matches()
        && (line.length(last) > 1 || typical.isNumber(last))) {
      return true;
    }
    List<String> cells = line.cells().subList(line.from(), worded ? last : line.to());
    if (Numeral.counts(cells)) {
      if (line.from() == typical.from() + 1 || (worded && cells.size() > 2)) {
        return true;
      }
      boolean fractions =
          IntStream.range(0, last).anyMatch(c -> typical.isNumber(c) && typical.mark(c) != 0);
      if (cells.size() > 4 || (fractions && cells.size() > 2 && cells.getFirst().equals("0"))) {
        throw new BadFile(
            file,
            "line "
                + line.number()
                + " counts the columns, so it may be a header; give --header yes or --header no");
      }
    }
    if (worded && rest.size() > 2 && rest.stream().allMatch(other -> other.isNumber(last))) {
      throw new BadFile(
          file,
          line.describe(last)
              + ", above a column of numbers; give --header yes if that line is a header, or --header no");
    }
    return false;
  }

  /**
   * The heading that has the label's name, or else the first that is full, as units follow names.
   */
  private Optional<Line> header(List<Line> above, List<Line> below, ReadOptions options) {
    List<Line> fitting =
        above.stream()
            .filter(
                line -> !line.isComment() || (line.equals(above.getLast()) && line.numbers() == 0))
            .filter(line -> {
              int count = names(line).size();
              return count == typical.to()
                  || (count == typical.to() - 1
                      && !line.isComment()
                      && hasRowNames(withoutFooters(below)))
                  || (count > typical.to() && count <= typical.size());
            })
            .toList();
    return fitting.stream()
        .filter(line -> options.label().filter(names(line)::contains).isPresent())
        .findFirst()
        .or(() -> fitting.stream().filter(line -> names(line).size() >= typical.to()).findFirst())
        .or(() -> fitting.reversed().stream().findFirst());
  }

  /** NumPy writes its header as a comment. */
  private static List<String> names(Line line) {
    List<String> cells = new ArrayList<>(line.cells().subList(0, line.to()));
    if (line.isComment()) {
      String first = cells.remove(line.from()).substring(1).strip();
      if (!first.isEmpty()) {
        cells.add(line.from(), first);
      }
    }
    return cells;
  }

  /** Whether the first column counts, or has a different name in each row. */
  private boolean hasRowNames(List<Line> rows) {
    int column = typical.from();
    List<String> cells = rows.stream().map(line -> line.cell(column)).toList();
    return Numeral.counts(cells)
        || (cells.stream().distinct().count() == cells.size()
            && (rows.stream().noneMatch(line -> line.isNumber(column))
                || (cells.size() > 10 && isWhole(rows))));
  }

  private boolean isWhole(List<Line> rows) {
    return rows.stream().allMatch(line -> line.cell(typical.from()).matches("\\d+"));
  }

  static boolean isWord(Line line, int column) {
    String cell = line.cell(column);
    return !line.isNumber(column)
        && !Numeral.isMissing(cell)
        && !cell.matches("[-+.,'\\d ]+|(?i)true|false");
  }

  /** Whether a cell is found again in a row of data, as a class's name is. */
  private static boolean recurs(Line line, int column, List<Line> rest) {
    String cell = line.cell(column);
    return rest.stream().anyMatch(other -> other.numbers() > 0 && other.cell(column).equals(cell));
  }
}
