package percap.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows under a header taken from the first. Of the lists, only {@code notes} has a column.
 */
public final class CsvTable implements Consumer<Row> {
  private final CsvWriter csv;
  private final List<String> columns = new ArrayList<>();

  CsvTable(Writer out) {
    csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).bufferSize(0).build(out);
  }

  /** Writes rows whose keys may differ, with a column for each key that any has. */
  public static void write(List<Row> rows, Writer out) {
    CsvTable table = new CsvTable(out);
    table.start(rows.stream().flatMap(row -> cells(row).keySet().stream()).distinct().toList());
    rows.forEach(table);
  }

  @Override
  public void accept(Row row) {
    Map<String, String> cells = cells(row);
    if (columns.isEmpty()) {
      start(List.copyOf(cells.keySet()));
    }
    csv.writeRecord(columns.stream().map(column -> cells.getOrDefault(column, "")).toList());
  }

  private void start(List<String> header) {
    columns.addAll(header);
    csv.writeRecord(header);
  }

  private static Map<String, String> cells(Row row) {
    Map<String, String> cells = new LinkedHashMap<>();
    row.flat().values.forEach((key, value) -> flatten(key, value, cells));
    return cells;
  }

  private static void flatten(String key, @Nullable Object value, Map<String, String> cells) {
    switch (value) {
      case null -> {
        if (!key.equals("brackets")) {
          cells.put(key, "");
        }
      }
      case Number number ->
          cells.put(key, Double.isFinite(number.doubleValue()) ? number.toString() : "");
      case Row.Span span -> {
        flatten(key + "_low", span.low(), cells);
        flatten(key + "_high", span.high(), cells);
      }
      case List<?> notes when key.equals("notes") ->
          cells.put(
              key, text(notes.stream().map(String::valueOf).collect(Collectors.joining(" | "))));
      case Iterable<?> _ -> {}
      default -> cells.put(key, text(value.toString()));
    }
  }

  /** An apostrophe keeps a spreadsheet from taking text for a formula. */
  private static String text(String text) {
    return !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }
}
