package percap.io.columns;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.input.Limits;
import percap.io.text.Line;

/** The columns that name a table's rows. They show whether two files have one order. */
public final class RowNames {
  private static final int MOST_COLUMNS = 4;

  private final Columns columns;
  private final int[] at;
  private final List<List<String>> names = new ArrayList<>();
  private double bytes;

  /** Chooses among the {@code spare} columns, which hold neither features nor labels. */
  public RowNames(Columns columns, IntStream spare, List<Line> rows) {
    this.columns = columns;
    at = spare.filter(c -> namesRows(columns, c, rows)).limit(MOST_COLUMNS).toArray();
    IntStream.of(at).forEach(_ -> names.add(new ArrayList<>()));
  }

  public void add(Line line) {
    for (int k = 0; k < at.length; k++) {
      String name = Labels.canonical(line.cell(at[k]));
      bytes += 100 + 2.0 * name.length();
      Limits.reserve(columns.file, "the names of its rows", bytes);
      names.get(k).add(name);
    }
  }

  /** Refuses labels that have some of these names in other rows. Their header may be among them. */
  public void requireOrder(RowNames labels, int rows) {
    List<List<String>> ours = new ArrayList<>(names);
    List<List<String>> theirs = new ArrayList<>();
    for (List<String> all : labels.names) {
      // Two columns that agree are accounted for, whatever they share with a third.
      List<String> column = all.subList(all.size() - rows, all.size());
      if (!ours.remove(column)) {
        theirs.add(column);
      }
    }
    for (List<String> here : ours) {
      theirs.forEach(there -> compare(here, there, labels.columns.file));
    }
  }

  private void compare(List<String> here, List<String> there, Path labels) {
    if (Collections.disjoint(new HashSet<>(here), there) || (counts(here) && counts(there))) {
      return;
    }
    int row = 0;
    while (row < here.size() && here.get(row).equals(there.get(row))) {
      row++;
    }
    if (row < here.size()) {
      throw new BadFile(
          columns.file,
          "row %d is named %s, but %s in %s; put both files in one order, or if the labels belong to the rows as they stand, save them without names"
              .formatted(
                  row + 1, BadFile.quote(here.get(row)), BadFile.quote(there.get(row)), labels));
    }
  }

  /** Whether the names only count the rows, from 0 as pandas does or from 1 as R does. */
  private static boolean counts(List<String> names) {
    int start = names.getFirst().equals("0") ? 0 : 1;
    return IntStream.range(0, names.size()).allMatch(i -> names.get(i).equals("" + (start + i)));
  }

  /** A saved index may repeat. Other names all differ, and are no measurements. */
  private static boolean namesRows(Columns columns, int column, List<Line> rows) {
    boolean saved = ColumnNames.isSavedIndex(columns, column, column == 0);
    long distinct = rows.stream().map(row -> row.cell(column)).distinct().count();
    return distinct > 1
        && (saved || distinct == rows.size())
        && rows.stream().noneMatch(row -> Math.abs(row.value(column) % 1) > 0);
  }
}
