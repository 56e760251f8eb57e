package percap.io.data;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.io.BadFile;
import percap.io.Line;
import percap.io.Numeral;
import percap.io.TextFile;
import percap.patterns.Samples;

/** A text table of samples. Its first lines fix the layout, and the rest is streamed. */
final class Table {
  private static final int HEAD_LINES = 200;
  private static final int FEWEST_HEAD_LINES = 12;
  private static final long HEAD_BYTES = 16 << 20;

  /** Rows are kept in blocks of about so many entries, so that growing copies nothing. */
  private static final int BLOCK = 1 << 16;

  private final Path file;
  private final ReadOptions options;
  private final Layout layout;
  private final Columns columns;
  private final Roles roles;
  private final Cells cells;
  private final Labels.Builder labels;
  private final List<double[]> blocks = new ArrayList<>();
  private final int blockRows;
  private final List<String> footers = new ArrayList<>();
  private int rows;

  /** What is wrong with the first footer, should a row follow it. */
  private @Nullable BadFile interruption;

  private Table(Path file, List<Line> head, ReadOptions options) {
    this.file = file;
    this.options = options;
    layout = new Layout(file, head, options);
    columns = new Columns(file, layout.names, layout.from + (layout.indexed ? 1 : 0), layout.to);
    roles = new Roles(columns, layout, options);
    blockRows = Math.max(1, BLOCK / roles.features.length);
    cells = new Cells(file, options.decimal());
    labels = new Labels.Builder(file);
  }

  static Dataset read(Path file, TextFile text, ReadOptions options, Optional<Labels> given) {
    Iterator<Line> lines =
        options.transpose() ? transposed(file, all(file, text.lines())) : text.lines();
    List<Line> head = new ArrayList<>();
    long bytes = 0;
    int numeric = 0;
    while (lines.hasNext() && numeric < (bytes < HEAD_BYTES ? HEAD_LINES : FEWEST_HEAD_LINES)) {
      Line line = lines.next();
      head.add(line);
      bytes += line.bytes();
      numeric += line.isComment() ? 0 : 1;
      Limits.reserve(file, "its first lines", (double) bytes);
    }
    Table table = new Table(file, head, options);
    table.layout.body.forEach(table::add);
    lines.forEachRemaining(table::add);
    return table.finish(given);
  }

  static List<Line> all(Path file, Iterator<Line> lines) {
    List<Line> all = new ArrayList<>();
    long bytes = 0;
    while (lines.hasNext()) {
      all.add(lines.next());
      bytes += all.getLast().bytes();
      Limits.reserve(file, "its text", 2.0 * (double) bytes);
    }
    return all;
  }

  /** The columns as lines, without the comments and the titles of one cell. */
  private static Iterator<Line> transposed(Path file, List<Line> lines) {
    lines.removeIf(Line::isComment);
    Line typical = Layout.typical(file, lines);
    List<Line> body =
        lines.stream()
            .dropWhile(line -> line.numbers() == 0 && line.width() == 1 && typical.width() > 1)
            .toList();
    body.stream()
        .filter(line -> line.to() != typical.to())
        .findFirst()
        .ifPresent(line -> {
          throw ragged(file, line, typical.to(), typical);
        });
    long[] numbers = body.stream().mapToLong(Line::number).toArray();
    return IntStream.range(0, typical.to())
        .mapToObj(c -> Line.column(body, c, numbers))
        .filter(line -> line.to() > 0)
        .iterator();
  }

  /** A line that is no row is skipped if it reads like a footer, and no row follows it. */
  private void add(Line line) {
    if (line.isComment() && (roles.label != line.from() || Layout.isRemark(line, options))) {
      return;
    }
    try {
      addRow(line);
    } catch (BadFile refusal) {
      if (rows == 0 || !layout.isFooter(line)) {
        throw interruption == null ? refusal : interruption;
      }
      interruption = interruption == null ? refusal : interruption;
      if (footers.size() < Layout.MOST_NOTES) {
        footers.add("skipped as a footer: " + line.describe(line.from()));
      }
      return;
    }
    if (interruption != null) {
      throw interruption;
    }
  }

  private void addRow(Line line) {
    int label = roles.label;
    int[] features = roles.features;
    if (roles.inferred && Layout.isTotal(line)) {
      throw new BadFile(file, line.describe(line.from()) + ", but rows follow it; remove it");
    }
    if (line.size() < layout.to || line.to() > layout.to) {
      throw ragged(file, line, layout.to, layout.typical);
    }
    for (int column : roles.empty) {
      if (line.length(column) > 0) {
        throw new BadFile(
            file, line.describe(column) + ", but that column is empty in the first rows");
      }
    }
    if (line.numbers() == 0 && line.cells().equals(layout.names)) {
      throw new BadFile(file, "line " + line.number() + " repeats the header; remove it");
    }
    if (rows / blockRows == blocks.size()) {
      Limits.reserve(file, rows + 1L, features.length, Double.BYTES);
      blocks.add(new double[blockRows * features.length]);
    }
    double[] block = blocks.getLast();
    int at = rows % blockRows * features.length;
    for (int column : features) {
      block[at++] = cells.read(line, column);
    }
    if (label >= 0) {
      labels.add(line.cell(label), () -> line.describe(label));
    }
    rows++;
  }

  private Dataset finish(Optional<Labels> given) {
    if (rows == 0) {
      throw new BadFile(file, "it has no rows below its header");
    }
    cells.finish();
    int[] features = roles.features;
    Labels classes =
        given
            .map(l -> l.fit(file, "it", rows, l.fits(features.length) ? "; see --transpose" : ""))
            .orElseGet(() -> labels.build(columns.title(roles.label, options.transpose()), false));
    int dimension = features.length;
    Samples samples =
        Samples.of(
            rows,
            dimension,
            (row, out) ->
                System.arraycopy(
                    blocks.get(row / blockRows), row % blockRows * dimension, out, 0, dimension));
    List<String> notes = new ArrayList<>(layout.notes);
    notes.addAll(roles.notes);
    notes.addAll(footers);
    if (rows > 10
        && Numeral.counts(layout.rows.stream().map(line -> line.cell(features[0])).toList())) {
      notes.add(
          columns.title(features[0], options.transpose())
              + " counts the rows, but was read as a feature; --ignore "
              + (features[0] + 1)
              + " leaves it out");
    }
    String format =
        "table "
            + (layout.names.isEmpty() ? "without" : "with")
            + " a header"
            + (cells.hasCommas() ? ", decimal commas" : "")
            + (options.transpose() ? ", transposed" : "");
    return new Dataset(file.toString(), format, samples, classes, notes);
  }

  private static BadFile ragged(Path file, Line line, int width, Line typical) {
    return new BadFile(
        file,
        "the table is ragged: line %d has %d columns, but line %d has %d"
            .formatted(line.number(), line.to(), typical.number(), width));
  }
}
