package percap.cli.output;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import percap.cli.options.Invocation;
import percap.ensemble.Arguments;

/** Sends rows to stdout as they come, in the format that was asked for. */
public final class Output {
  private Output() {}

  /** {@code text} makes the readable form, which is the default. */
  public static Consumer<Row> to(Invocation invocation, Supplier<Consumer<Row>> text) {
    Arguments given = invocation.given;
    PrintWriter out = invocation.out;
    Consumer<Row> format;
    if (!given.has("json") && !given.has("csv")) {
      format = text.get();
    } else if (given.either("json", "csv").equals("json")) {
      format = new JsonLines(out);
    } else {
      format = new CsvTable(out);
    }
    return row -> {
      format.accept(spelled(invocation, row));
      flush(out);
    };
  }

  /** The row, with the parameters that its notes name spelled as their reader types them. */
  public static Row spelled(Invocation invocation, Row row) {
    return row.notes().isEmpty()
        ? row
        : row.put(
            "notes",
            row.notes().stream().map(note -> invocation.spelling.of(note.toString())).toList());
  }

  /** For work with results still to come: ends it if they have lost their reader. */
  public static void requireReader(Invocation invocation) {
    if (invocation.out instanceof StandardOutput out
        && (out.hasWritten() || invocation.given.has("progress"))) {
      out.requireReader();
    }
  }

  public static void flush(PrintWriter out) {
    if (out.checkError()) {
      throw new UncheckedIOException(new IOException("standard output is closed or full"));
    }
  }
}
