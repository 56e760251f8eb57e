package percap.io.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.study.Study;
import percap.io.BadFile;

/**
 * Reads the lines of a run folder's {@code instances.csv}.
 *
 * @param study any of the folder's, since all have the same readings
 * @param points the numbers that records may have
 */
record Records(Path file, Study<?> study, Set<Integer> points) {
  static final String FILE = "instances.csv";

  /**
   * What is to be mended at the end of a file before more is added to it.
   *
   * @param header the last, under which new rows go
   * @param widest has every column of the file and of the study
   */
  record Tail(boolean headless, boolean torn, Header header, Header widest) {
    /** Whether new rows would have no place for one of their readings. */
    boolean isNarrow() {
      return header.size() < widest.size();
    }
  }

  private interface Visitor {
    void visit(Header header, List<String> cells, Outcome outcome) throws IOException;
  }

  /**
   * Reads every record. Only the last line may be damaged, as by a crash.
   *
   * @param outcomes may throw {@link IllegalArgumentException} to say what is wrong with a record
   */
  Tail read(InputStream in, Consumer<Outcome> outcomes) throws IOException {
    return visit(in, (_, _, outcome) -> outcomes.accept(outcome));
  }

  /** Copies the records under a header that has all of their columns. */
  void widen(InputStream in, Header wider, OutputStream out) throws IOException {
    Writer lines = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    lines.write(wider + "\n");
    visit(in, (header, cells, _) -> lines.write(header.widened(cells, wider)));
    lines.flush();
  }

  private Tail visit(InputStream in, Visitor visitor) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
    List<Reading> readings = study.readings();
    Header own = Header.of(readings);
    Header header = null;
    Header widest = own;
    BadFile damage = null;
    long row = 0;
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      row++;
      List<String> cells = cells(line);
      if (cells.stream().allMatch(String::isEmpty)) {
        continue;
      }
      if (damage != null) {
        throw damage;
      }
      boolean isHeader = Header.isOne(cells);
      Outcome outcome;
      try {
        if (isHeader) {
          header = Header.read(cells, readings);
          widest = widest.plus(header);
          continue;
        }
        if (header == null) {
          throw new IllegalArgumentException("is not the header " + own);
        }
        outcome = header.parse(cells);
        study.check(outcome.readings());
      } catch (IllegalArgumentException e) {
        damage = new BadFile(file, "row " + row + " " + e.getMessage() + "; mend or delete it");
        // A crash can leave only the start of the header. Any other first line is someone's own.
        if (isHeader || (header == null && !own.toString().startsWith(line.replace("\0", "")))) {
          throw damage;
        }
        continue;
      }
      try {
        requirePoint(outcome.task().point());
        visitor.visit(header, cells, outcome);
      } catch (IllegalArgumentException e) {
        throw new BadFile(file, "row " + row + " " + e.getMessage());
      }
    }
    return new Tail(header == null, damage != null, header == null ? own : header, widest);
  }

  private void requirePoint(int number) {
    if (!points.contains(number)) {
      throw new IllegalArgumentException(
          "is of point %d, which %s lacks".formatted(number, RunDescription.FILE));
    }
  }

  /** As a spreadsheet may have saved them: with quotes, and another separator or letter case. */
  private static List<String> cells(String line) {
    String separator = line.contains(";") ? ";" : line.contains("\t") ? "\t" : ",";
    return Arrays.stream(line.replace("\"", "").replace("\uFEFF", "").split(separator))
        .map(cell -> cell.strip().replace(',', '.').toLowerCase(Locale.ROOT))
        .toList();
  }
}
