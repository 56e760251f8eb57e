package percap.io.table;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import percap.io.BadFile;
import percap.io.columns.ColumnNames;
import percap.io.columns.Columns;
import percap.io.columns.Guesses;
import percap.io.text.Line;

/** What each column of a table is for, judged by its name and its first rows. */
final class Roles {
  private static final int MOST_NOTES = 20;

  private static final Pattern NAMES =
      Pattern.compile(
          "(?i)|(.*[_. ])?(id|index|name)|(sample|subject|animal|mouse|cell|well|trial)(id|name)?");

  /** The label's column; -1 if there is none. */
  final int label;

  final int[] features;

  /** Columns that were left out for being empty in the first rows, and must stay so. */
  final int[] empty;

  final List<String> notes = new ArrayList<>();

  private final Columns columns;
  private final List<Line> rows;

  /**
   * @param asked the column of {@code label}, or -1
   * @param guess whether the label's column has to be found
   * @param numbersOnly whether every column of text is left out
   */
  Roles(Columns columns, List<Line> rows, int asked, boolean guess, boolean numbersOnly) {
    this.columns = columns;
    this.rows = rows;
    empty = others(asked).filter(c -> isEmpty(c) && !isRemarks(c)).toArray();
    boolean leading = true;
    for (int c : others(asked).toArray()) {
      String name = columns.name(c);
      boolean index = ColumnNames.isSavedIndex(columns, c, c == rows.getFirst().from);
      if (name.isEmpty() && isEmpty(c)) {
        columns.usable.clear(c);
      } else if (index && leading && (isWhole(c) || (isText(c) && distinct(c) == rows.size()))) {
        leaveOut(c, "is a saved index");
      } else if (isRemarks(c)) {
        leaveOut(c, "holds remarks");
      } else {
        leading &= isText(c);
      }
    }
    label = guess ? guess() : asked;
    int lastNumbers = others(label).filter(c -> !isText(c) && !isEmpty(c)).max().orElse(-1);
    for (int c : others(label).filter(c -> isText(c) || isEmpty(c)).toArray()) {
      if (numbersOnly || (label > lastNumbers && c > label && !isEmpty(c))) {
        leaveOut(c, "is text after the label");
      } else if (isEmpty(c)) {
        leaveOut(c, "is empty");
      } else if (distinct(c) == rows.size()) {
        leaveOut(c, "has another name in each row");
      }
    }
    features = columns.features(label);
  }

  /** The last column, unless another is plainly meant. A rival for the role is a refusal. */
  private int guess() {
    int last = columns.last();
    // Whole numbers or words that repeat at all may stand for very many classes.
    boolean codes = isWhole(last) || rows.stream().allMatch(row -> row.isWord(last));
    boolean unfit = distinct(last) == rows.size() || !(codes || holdsClasses(last));
    int chosen =
        Stream.<IntPredicate>of(
                c -> columns.name(c).matches("(?i)labels?"),
                c -> unfit && rank(c) > 0,
                c -> unfit && isText(c))
            .map(test -> others(last).filter(test.and(this::holdsClasses)).toArray())
            .filter(found -> found.length == 1 && rank(last) == 0)
            .mapToInt(found -> found[0])
            .findFirst()
            .orElse(last);
    if (chosen != last) {
      note(chosen, "was taken as the label; `label` chooses another");
    }
    for (int c : others(chosen).filter(c -> rank(c) > 0 && !isEmpty(c)).toArray()) {
      if (holdsClasses(c) ? rank(c) >= rank(chosen) : rank(c) > rank(chosen) && !isText(c)) {
        String both = "either " + columns.title(c) + " or " + columns.title(chosen);
        throw new BadFile(columns.file, both + " may be the label; choose one with `label`");
      }
    }
    return chosen;
  }

  /** How surely a column's name is that of a label, from 0 to 2. */
  private int rank(int column) {
    String name = columns.name(column);
    boolean y = name.equalsIgnoreCase("y");
    if (y && IntStream.range(0, column).anyMatch(x -> areCoordinates(x, column))) {
      return 0;
    }
    boolean plain = ColumnNames.isPlainLabel(name) || (y && column == columns.last());
    return plain ? 2 : ColumnNames.mayBeLabel(name) ? 1 : 0;
  }

  /** A y of few classes is no coordinate, unless a plain example names another label. */
  private boolean areCoordinates(int x, int y) {
    if (!columns.name(x).equalsIgnoreCase("x")) {
      return false;
    }
    boolean small = rows.size() <= Guesses.FEW_ROWS;
    boolean example =
        (isWhole(x) || small)
            && others(y).mapToObj(columns::name).anyMatch(ColumnNames::mayBeLabel);
    boolean few = 2 * distinct(y) <= distinct(x) || (distinct(y) == 2 && !small);
    return example || !(few && holdsClasses(y));
  }

  /** The usable columns, but for one and for those of {@code keep}. */
  private IntStream others(int column) {
    return columns.usable.stream().filter(c -> c != column && !columns.kept.get(c));
  }

  private void leaveOut(int column, String reason) {
    columns.usable.clear(column);
    note(column, reason + ", and was left out");
  }

  private void note(int column, String text) {
    if (notes.size() < MOST_NOTES) {
      notes.add(columns.title(column) + " " + text);
    }
  }

  private boolean holdsClasses(int column) {
    var counts = rows.stream().collect(groupingBy(row -> row.cell(column), counting()));
    return 2 * counts.getOrDefault("", 0L) < rows.size() && !Guesses.areTooMany(counts);
  }

  /** Whether it has words or names, and no numbers. */
  private boolean isText(int column) {
    return rows.stream().noneMatch(row -> row.isNumber(column))
        && (rows.stream().anyMatch(row -> row.isWord(column)) || namesRows(column));
  }

  /** 1A may be a current. It is a name if the header says so, or if 1B, 2A and 2B go with it. */
  private boolean namesRows(int column) {
    boolean headed =
        (column < columns.names.size() && NAMES.matcher(columns.name(column)).matches())
            || ColumnNames.isSavedIndex(columns, column, false);
    List<String> cells = rows.stream().map(row -> row.cell(column)).toList();
    long numbers = cells.stream().map(cell -> cell.replaceAll("\\D", "")).distinct().count();
    return distinct(column) == rows.size()
        && cells.stream().allMatch(cell -> cell.matches(headed ? "\\d+\\p{L}+" : "\\d+\\p{L}"))
        && (headed || 2 * numbers <= rows.size() + 1);
  }

  private boolean isRemarks(int column) {
    return columns.name(column).matches("(?i)remarks?|comments?|notes")
        && rows.stream().noneMatch(row -> row.isNumber(column));
  }

  private boolean isWhole(int column) {
    return rows.stream().allMatch(row -> row.value(column) % 1 == 0);
  }

  private boolean isEmpty(int column) {
    return rows.stream().allMatch(row -> row.cell(column).isEmpty());
  }

  private long distinct(int column) {
    return rows.stream().map(row -> row.cell(column)).distinct().count();
  }
}
