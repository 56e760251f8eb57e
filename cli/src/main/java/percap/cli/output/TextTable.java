package percap.cli.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import percap.statistics.Measured;

/** Writes a sweep as aligned columns, a row at a time. Rows name their notes by number. */
public final class TextTable implements Consumer<Row> {
  private static final int LEAST_WIDTH = 10;
  private static final int DIGITS = 6;
  private static final int BOUND_DIGITS = 3;
  private static final int OPTION_DIGITS = 15;

  private final PrintWriter out;
  private final String heading;
  private final List<String> columns = new ArrayList<>();
  private final List<String> options;
  private final List<Object> noted = new ArrayList<>();
  private boolean started;

  /** The columns are the varied options, and those of {@code results} that the first row has. */
  public TextTable(PrintWriter out, String heading, List<String> varied, List<String> results) {
    this.out = out;
    this.heading = heading;
    options = varied.stream().map(Row::key).toList();
    columns.addAll(options);
    columns.addAll(results);
  }

  @Override
  public void accept(Row row) {
    if (!started) {
      started = true;
      columns.retainAll(row.values.keySet());
      out.println(heading);
      print(columns, "");
    }
    int known = noted.size();
    row.notes().stream().filter(note -> !noted.contains(note)).forEach(noted::add);
    StringBuilder marks = new StringBuilder();
    row.notes().forEach(note -> marks.append("[").append(noted.indexOf(note) + 1).append("]"));
    print(columns.stream().map(column -> cell(row, column)).toList(), marks.toString());
    for (int k = known; k < noted.size(); k++) {
      Text.line(out, "note [" + (k + 1) + "]", noted.get(k).toString());
    }
  }

  private String cell(Row row, String column) {
    if (options.contains(column)) {
      return Text.value(row.values.get(column), OPTION_DIGITS);
    }
    Measured found = row.measured(column, column + "_stderr");
    if (found.isBounded()) {
      return Text.digits(found.low(), BOUND_DIGITS)
          + ".."
          + Text.digits(found.high(), BOUND_DIGITS);
    }
    boolean rough = column.endsWith("stderr") || column.equals("deviation");
    return Text.value(row.values.get(column), rough ? 2 : DIGITS);
  }

  private void print(List<String> cells, String marks) {
    StringBuilder line = new StringBuilder();
    for (int k = 0; k < cells.size(); k++) {
      int width = Math.max(LEAST_WIDTH, columns.get(k).length());
      line.append(cells.get(k)).repeat(' ', 2 + Math.max(0, width - cells.get(k).length()));
    }
    out.println((line + marks).stripTrailing());
  }
}
