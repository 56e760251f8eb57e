package percap.io.table;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import percap.io.BadFile;
import percap.io.columns.ColumnNames;
import percap.io.columns.Guesses;
import percap.io.input.Limits;
import percap.io.text.Line;
import percap.io.text.TextFile;

/**
 * Tells the rows of a table from the text around them, by comparing each line with a typical row. A
 * line that could be a damaged row counts as a row, so it is never skipped.
 */
final class Layout {
  private static final int HEAD_LINES = 200;
  private static final int FEWEST_HEAD_LINES = 12;
  private static final long HEAD_BYTES = 16 << 20;
  private static final Pattern TOTAL =
      Pattern.compile("(?i)((grand )?totals?|sum|mean|average|median|sd|std|min|max|count):?");
  private static final Pattern NAME = Pattern.compile("^[^(\\[]*[\\p{L}\\d]");
  private static final Pattern NUMBER = Pattern.compile("(?<![^\\s,;|])[-+.]*+\\d");

  /** The columns' names; empty if there is no header. */
  final List<String> names;

  /** The rows among the first lines. There is at least one. */
  final List<Line> rows;

  /** A line with the commonest number of cells, and as many numbers as any such line. */
  final Line typical;

  /** The number of columns, up to the last that is filled. */
  final int width;

  private final TextFile file;
  private final Iterator<Line> lines;
  private final List<Line> head = new ArrayList<>();

  /** The columns in which the typical row has numbers. */
  private final int[] numeric;

  Layout(TextFile file, Iterator<Line> lines, Optional<Boolean> headed) {
    this.file = file;
    this.lines = lines;
    long bytes = 0;
    int count = 0;
    while (count < (bytes < HEAD_BYTES ? HEAD_LINES : FEWEST_HEAD_LINES) && lines.hasNext()) {
      Line line = lines.next();
      count += line.isComment() ? 0 : 1;
      head.add(line);
      bytes += line.bytes();
      Limits.reserve(file.name, "its first lines", (double) bytes + 150.0 * line.size());
    }
    typical = typical(file, head);
    numeric = IntStream.range(0, typical.to).filter(typical::isNumber).toArray();
    width =
        head.stream()
            .filter(line -> line.size() == typical.size() && !line.isComment())
            .mapToInt(line -> line.to)
            .reduce(typical.to, Math::max);
    int header = headed.orElse(true) ? header(headed.isPresent()) : -1;
    int start = afterText(header + 1);
    List<Line> below = rowsFrom(start);
    List<String> cells = header < 0 ? List.of() : head.get(header).cells();
    if (header < 0 && start > 0 && headed.isEmpty()) {
      cells = namesIn(head.get(start - 1), below);
      header = cells.isEmpty() ? -1 : start - 1;
    }
    names = cells;
    int second = continuesHeader(head.get(start), headed.isPresent()) ? start : -1;
    start = second < 0 ? start : afterText(second + 1);
    rows = second < 0 ? below : rowsFrom(start);
    for (int i = 0; i < start; i++) {
      if (i != header) {
        skip(head.get(i), "heading", i > header && i != second);
      }
    }
    head.subList(0, start).clear();
  }

  static Line typical(TextFile file, List<Line> lines) {
    boolean hashed = lines.stream().allMatch(line -> line.numbers == 0 || line.isComment());
    List<Line> found =
        lines.stream().filter(l -> l.numbers > 0 && l.isComment() == hashed).toList();
    if (found.isEmpty()) {
      throw lines.isEmpty()
          ? file.refusal("it is empty")
          : file.refusal("found no rows of numbers").advising("if it is a table, give `separator`");
    }
    Map<Integer, Integer> votes = new HashMap<>();
    found.forEach(line -> votes.merge(line.size(), line.numbers, Integer::sum));
    // The first of them may be a header with numbers for names.
    return found.stream()
        .max(
            Comparator.<Line>comparingInt(line -> votes.getOrDefault(line.size(), 0))
                .thenComparing(line -> !line.equals(found.getFirst()))
                .thenComparingInt(line -> line.numbers))
        .orElseThrow();
  }

  /** Passes on each row of the file. Text below the first row must be a comment or a footer. */
  void forEachRow(Consumer<Line> action) {
    Line footer = null;
    Line before = typical;
    Line last = typical;
    for (Iterator<Line> held = head.iterator(); held.hasNext() || lines.hasNext(); ) {
      Line line = held.hasNext() ? held.next() : lines.next();
      if (isText(line)) {
        footer = footer == null && !line.isComment() ? line : footer;
        skip(line, "footer", true);
      } else if (footer != null) {
        throw refusal(footer, "is no row of the table, but rows follow it; remove it");
      } else {
        requireWidth(file, line.uncommented(), width);
        action.accept(line);
        before = last;
        last = line;
      }
    }
    if (readsAsTotal(last) && !last.cell(last.from).equals(before.cell(last.from))) {
      throw refusal(last, "may be a row or a summary of the rows; remove it or rename it");
    }
  }

  static void requireWidth(TextFile file, Line line, int width) {
    if (line.size() < width || line.to > width) {
      String sizes = " has " + line.to + " columns, but others have " + width;
      throw file.refusal("the table is ragged: line " + line.number + sizes);
    }
  }

  private int afterText(int start) {
    return start + (int) head.stream().skip(start).takeWhile(this::isText).count();
  }

  private List<Line> rowsFrom(int start) {
    List<Line> found = head.stream().skip(start).filter(l -> isFull(l) && !isText(l)).toList();
    if (found.isEmpty()) {
      throw file.refusal("it has no rows below its header");
    }
    return found;
  }

  /** The place of the line with the most names above the rows, or -1. */
  private int header(boolean demanded) {
    // Above a header, a line such as "Subject,5" is a title too.
    Predicate<Line> title =
        l -> l.isWord(l.from) && (l.to < typical.to || typical.isNumber(l.from));
    Optional<Line> named =
        head.stream()
            .takeWhile(title.or(this::isText))
            .filter(line -> isFull(line) && isText(line) && !line.isComment())
            .filter(line -> 2 * (line.to - line.from) >= width - typical.from)
            .max(Comparator.comparingLong(line -> line.cells().stream().distinct().count()));
    Optional<Line> first = head.stream().filter(line -> !isText(line)).findFirst();
    return named
        .or(() -> first.filter(line -> demanded || isNumberedHeader(line)))
        .map(head::indexOf)
        .orElse(-1);
  }

  /** Whether a line with numbers names the columns, as {@code 4,8,class} does. */
  private boolean isNumberedHeader(Line line) {
    if (line.equals(typical) || !isFull(line) || line.isComment() || recurs(line)) {
      return false;
    }
    int[] at = IntStream.range(0, line.to).filter(line::isNumber).toArray();
    boolean rises =
        IntStream.range(1, at.length).allMatch(i -> line.value(at[i]) > line.value(at[i - 1]));
    boolean named = line.cells().stream().anyMatch(ColumnNames::mayBeLabel);
    Numbering numbering = numbering(line, List.of());
    if ((named && rises) || numbering == Numbering.CERTAIN) {
      return true;
    }
    if (named
        || numbering == Numbering.LIKELY
        || (rises && at.length > 2 && line.isWord(line.to - 1) && head.size() > Guesses.FEW_ROWS)
        || IntStream.of(numeric).filter(line::isWord).limit(1).anyMatch(c -> !recurs(line, c))) {
      throw refusal(line, "may be a header or a row")
          .advising("correct it, or give `header=yes` or `header=no`");
    }
    return false;
  }

  /** Whether the first row is the header's second line, as 0,1,2,0 is below x,x,x,y. */
  private boolean continuesHeader(Line line, boolean demanded) {
    Numbering numbering = names.isEmpty() ? Numbering.NONE : numbering(line, names);
    if (numbering == Numbering.LIKELY && !demanded) {
      throw refusal(line, "may be a second line of the header or a row")
          .advising("remove it, or if it is a row, give `header=yes`");
    }
    return numbering == Numbering.CERTAIN;
  }

  private Numbering numbering(Line line, List<String> above) {
    List<Line> below = head.stream().filter(l -> !l.equals(line) && !isText(l)).toList();
    return below.isEmpty() ? Numbering.NONE : Numbering.of(line, above, below, typical.from);
  }

  /** NumPy writes its header as a comment, and R leaves out the name of its first column. */
  private List<String> namesIn(Line line, List<Line> rows) {
    List<String> cells = new ArrayList<>(line.uncommented().cells());
    if (line.numbers > 0 || line.isComment()) {
      return line.numbers == 0 && cells.size() == width ? cells : List.of();
    } else if (cells.size() == width - 1 && width > 2) {
      // Without R's quotes or its count it may be a title. The name "row" leaves that open.
      boolean counts =
          rows.size() > 2 && rows.getLast().value(0) - rows.getFirst().value(0) == rows.size() - 1;
      cells.addFirst(line.isQuoted() || counts ? "" : "row");
      return cells;
    } else if (line.isTabular()
        || cells.reversed().stream().skip(1).anyMatch(ColumnNames::mayBeLabel)) {
      throw refusal(line, "does not name " + width + " columns")
          .advising("correct it, or give `header=no`");
    }
    return List.of();
  }

  private boolean isFull(Line line) {
    return line.size() >= width && line.to <= width;
  }

  /** Whether a line cannot be a row, even a damaged one, or is a total that lacks a row's cells. */
  private boolean isText(Line line) {
    boolean full = isFull(line);
    if (line.isComment()) {
      return Stream.of(line, line.uncommented())
          .noneMatch(
              form -> isFull(form) && count(form, form::isNumber) > count(form, form::isWord));
    } else if (full && line.to >= typical.to && line.isNumber(numeric[0])) {
      return false;
    }
    long words = count(line, line::isWord);
    boolean starts = line.isWord(line.from) && (!full || line.cell(line.from).contains(" "));
    // Text has words where rows have numbers. If it has numbers too, it is shorter or wordier.
    boolean other = line.size() < width || line.to - line.numbers > width - numeric.length + 2;
    boolean text = words > 0 || starts;
    if (line.numbers > 0 && (!full || count(line, line::isNumber) > 0)) {
      text = !full && starts && words > 0 && other && 2 * line.numbers <= line.to;
    }
    boolean misseparated =
        line.to == 1
            && NUMBER.matcher(line.cell(0)).results().count() >= Math.max(2, numeric.length);
    return readsAsTotal(line) || (text && !misseparated && !recurs(line));
  }

  /** Counts cells in the columns that should hold numbers. */
  private long count(Line line, IntPredicate test) {
    return IntStream.of(numeric).takeWhile(column -> column < line.to).filter(test).count();
  }

  private boolean readsAsTotal(Line line) {
    return TOTAL.matcher(line.cell(line.from)).matches() && !recurs(line);
  }

  /** Whether a line has text that the same column has in a row, as the name of a class is. */
  private boolean recurs(Line line) {
    return IntStream.range(0, line.to).anyMatch(c -> !typical.isNumber(c) && recurs(line, c));
  }

  private boolean recurs(Line line, int column) {
    String cell = line.cell(column);
    return cell.chars().anyMatch(Character::isLetterOrDigit)
        && head.stream()
            .anyMatch(row ->
                row.isNumber(numeric[0]) && !row.equals(line) && row.cell(column).equals(cell));
  }

  /** Below the header, words that fill every column may be a row whose numbers are all damaged. */
  private void skip(Line line, String kind, boolean belowHeader) {
    boolean filled =
        isFull(line) && line.cells().stream().filter(NAME.asPredicate()).count() == width;
    if (belowHeader
        && filled
        && numeric.length < width
        && !line.isComment()
        && !readsAsTotal(line)) {
      throw refusal(line, "has the shape of a row, but not its numbers; correct it or remove it");
    }
    file.skip(line.isComment() ? "comment" : kind, line.number, line.toString());
  }

  private BadFile refusal(Line line, String problem) {
    return file.refusal("line " + line.number + ", " + BadFile.quote("" + line) + ", " + problem);
  }
}
