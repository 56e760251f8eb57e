package percap.io.data;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import percap.io.Line;

/**
 * What each column of a table is for, judged by its first rows. The last is the label and the rest
 * are features, unless that cannot be so and the table shows what else was meant.
 */
final class Roles {
  /** The label's column; -1 if the labels are given apart. */
  final int label;

  /** Whether the label or a column to leave out was found by what the columns hold. */
  final boolean inferred;

  final int[] features;

  /** Columns that are empty at the top, and must stay so. */
  final int[] empty;

  final List<String> notes = new ArrayList<>();

  private final Columns columns;
  private final List<Line> rows;
  private final boolean transposed;
  private final boolean hasX;

  Roles(Columns columns, Layout layout, ReadOptions options) {
    this.columns = columns;
    rows = layout.rows;
    transposed = options.transpose();
    hasX = layout.names.stream().anyMatch("x"::equalsIgnoreCase);
    int[] nameless =
        IntStream.range(0, layout.to)
            .filter(c -> layout.typical.length(c) == 0 && columns.name(c).isEmpty() && isEmpty(c))
            .toArray();
    IntStream.of(nameless).forEach(columns::drop);
    int usual =
        options.labels().isPresent() ? -1 : columns.label(options.label(), options.ignore());
    int[] others = columns.features(usual, options.ignore());
    label = usual < 0 || options.label().isPresent() ? usual : label(usual, others);
    if (label != usual) {
      notes.add(title(label) + " was taken as the label; --label chooses another");
    } else if (label >= 0 && options.label().isEmpty() && !isNamedLabel(label)) {
      only(others, c -> isNamedLabel(c) && columns.name(c).length() > 1)
          .forEach(c ->
              notes.add(
                  title(c) + " was read as a feature; --label " + (c + 1) + " makes it the label"));
    }
    int[] rest = columns.features(label, options.ignore());
    empty =
        IntStream.concat(IntStream.of(nameless), IntStream.of(rest).filter(this::isEmpty))
            .toArray();
    boolean labelEndsNumbers =
        label >= 0 && IntStream.of(rest).noneMatch(c -> c > label && !isText(c) && !isEmpty(c));
    for (int column : rest) {
      if (isEmpty(column)) {
        leaveOut(column, "is empty");
      } else if (isText(column) && labelEndsNumbers && column > label) {
        leaveOut(column, "is text after the label");
      } else if (isText(column) && rows.size() > 2 && distinct(column) == rows.size()) {
        leaveOut(column, "has another name in each row");
      }
    }
    features = columns.features(label, options.ignore());
    inferred = label != usual || features.length < rest.length;
  }

  private int label(int last, int[] others) {
    if (isNamedLabel(last) && !isMeasured(last)) {
      return last;
    }
    // Unlike a class or a group, a column with one of these names is never a feature.
    OptionalInt plain =
        only(others, c -> columns.name(c).matches("(?i)labels?|target") && repeats(c)).findAny();
    if (plain.isPresent()) {
      return plain.getAsInt();
    }
    IntStream named = only(others, c -> isNamedLabel(c) && repeats(c));
    boolean filled = 2 * rows.stream().filter(row -> row.length(last) > 0).count() > rows.size();
    if (filled && IntStream.of(others).noneMatch(this::isText)) {
      return isMeasured(last) ? named.findAny().orElse(last) : last;
    }
    // Two numbers in the last column may well be the classes, and the text a feature.
    if (rows.size() > 10 && !isText(last) && distinct(last) == 2) {
      return named.findAny().orElse(last);
    }
    int[] all = IntStream.concat(IntStream.of(others), IntStream.of(last)).toArray();
    return IntStream.concat(named, only(all, c -> isText(c) && repeats(c)))
        .findFirst()
        .orElse(last);
  }

  /** The column that passes a test, if just one does. */
  private static IntStream only(int[] candidates, IntPredicate test) {
    int[] passed = IntStream.of(candidates).filter(test).toArray();
    return passed.length == 1 ? IntStream.of(passed) : IntStream.empty();
  }

  private void leaveOut(int column, String reason) {
    columns.drop(column);
    if (notes.size() < Layout.MOST_NOTES) {
      notes.add(title(column) + " " + reason + ", and was left out");
    }
  }

  private String title(int column) {
    return columns.title(column, transposed);
  }

  /** Beside an x, a y may be a coordinate. */
  private boolean isNamedLabel(int column) {
    String name = columns.name(column);
    return Layout.LABEL_NAME.matcher(name).matches() && !(hasX && name.equalsIgnoreCase("y"));
  }

  private boolean isEmpty(int column) {
    for (Line row : rows) {
      if (row.length(column) > 0) {
        return false;
      }
    }
    return !rows.isEmpty();
  }

  /** Whether it has words, and no cell that is a feature's value. */
  private boolean isText(int column) {
    for (Line row : rows) {
      if (row.isNumber(column)) {
        return false;
      }
    }
    return rows.stream().anyMatch(row -> Layout.isWord(row, column))
        && rows.stream().noneMatch(row -> Cells.isTruth(row.cell(column)));
  }

  /** Whether it has too many different numbers for them to be classes. */
  private boolean isMeasured(int column) {
    return rows.size() > 10
        && !repeats(column)
        && rows.stream().allMatch(row -> row.isNumber(column))
        && rows.stream().anyMatch(row -> row.value(column) % 1 != 0);
  }

  /** Whether it has few enough different cells for them to be classes. */
  private boolean repeats(int column) {
    return !isEmpty(column) && distinct(column) <= Math.max(2, rows.size() / 2);
  }

  private long distinct(int column) {
    return rows.stream().map(row -> row.cell(column)).distinct().count();
  }
}
