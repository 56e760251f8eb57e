package percap.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Writes a sweep as aligned columns, a row at a time. Each note follows the first row it is for.
 */
final class TextTable implements Consumer<Row> {
  private static final int LEAST_WIDTH = 10;
  private static final int DIGITS = 6;

  private final PrintWriter out;
  private final String heading;
  private final List<String> columns = new ArrayList<>();
  private final Set<Object> noted = new HashSet<>();
  private boolean started;

  /** The columns are the varied options, and those of {@code results} that the first row has. */
  TextTable(PrintWriter out, String heading, List<String> varied, List<String> results) {
    this.out = out;
    this.heading = heading;
    varied.forEach(option -> columns.add(Row.key(option)));
    columns.addAll(results);
  }

  @Override
  public void accept(Row row) {
    if (!started) {
      started = true;
      columns.retainAll(row.values.keySet());
      out.println(heading);
      print(columns);
    }
    print(columns.stream().map(column -> cell(row, column)).toList());
    Text.notes(out, row.notes().stream().filter(noted::add).toList());
  }

  private static String cell(Row row, String column) {
    boolean rough = column.endsWith("stderr") || column.equals("deviation");
    return Text.value(row.values.get(column), rough ? 2 : DIGITS);
  }

  private void print(List<String> cells) {
    StringBuilder line = new StringBuilder();
    for (int k = 0; k < cells.size(); k++) {
      int width = Math.max(LEAST_WIDTH, columns.get(k).length());
      line.append(cells.get(k)).repeat(' ', 2 + Math.max(0, width - cells.get(k).length()));
    }
    out.println(line.toString().stripTrailing());
  }
}
