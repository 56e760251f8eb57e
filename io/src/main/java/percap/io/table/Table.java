package percap.io.table;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import percap.io.BadFile;
import percap.io.columns.Columns;
import percap.io.columns.Guesses;
import percap.io.columns.LabelledRows;
import percap.io.columns.Labels;
import percap.io.columns.ReadChoices;
import percap.io.columns.RowNames;
import percap.io.input.Limits;
import percap.io.text.Line;
import percap.io.text.Splitter;
import percap.io.text.TextFile;

/** The values of a text table. Its first lines fix the layout, and the rest is streamed. */
public final class Table {
  /** Rows are kept in blocks of about so many entries, so that growing copies nothing. */
  private static final int BLOCK = 1 << 16;

  private final TextFile file;
  private final ReadChoices options;
  private final char separator;
  private final Layout layout;
  private final Columns columns;
  private final Roles roles;
  private final RowNames rowNames;
  private final Cells cells;
  private final Labels.Builder labels;
  private final List<double[]> blocks = new ArrayList<>();
  private final int blockRows;

  /** Whether a row may start with #, since all do, or since an option names that column of text. */
  private final boolean hashed;

  private int rows;

  /** Reads all rows. With {@code numbersOnly} there is no label, and text is left out. */
  public Table(TextFile file, ReadChoices options, boolean numbersOnly) {
    this.file = file;
    this.options = options;
    boolean arff = Arff.isIn(file);
    separator = arff ? ',' : options.separator().orElseGet(() -> Splitter.detect(file));
    Iterator<Line> lines =
        arff ? new Arff(file).lines() : new Splitter(file, separator, '"').lines();
    Optional<Boolean> headed = arff ? Optional.of(true) : options.header();
    layout = new Layout(file, options.transpose() ? transposed(lines) : lines, headed);
    Line typical = layout.typical;
    columns = new Columns(file.name, layout.names, layout.width, options.transpose());
    int asked = columns.choose(options.label().filter(_ -> options.labels().isEmpty()), options);
    hashed =
        typical.isComment() || (!typical.isNumber(0) && (asked == 0 || !columns.usable.get(0)));
    roles = new Roles(columns, layout.rows, asked, !numbersOnly && isLabelGuessed(), numbersOnly);
    IntStream spare =
        IntStream.range(0, layout.width)
            .filter(c -> options.labels().isPresent() && !columns.usable.get(c));
    rowNames = new RowNames(columns, spare, layout.rows);
    blockRows = Math.max(1, BLOCK / roles.features.length);
    cells = new Cells(file.name, options);
    labels = new Labels.Builder(file.name);
    layout.forEachRow(this::add);
  }

  public LabelledRows labelled(Optional<Labels> given) {
    cells.finish(separator);
    int[] features = roles.features;
    String hint = given.isPresent() && given.get().fits(features.length) ? "; see `transpose`" : "";
    Labels classes =
        given
            .map(l -> l.fit(file.name, "it", rows, hint))
            .orElseGet(() -> labels.build(columns.title(roles.label), false))
            .checked(options);
    given.flatMap(Labels::rowNames).ifPresent(theirs -> rowNames.requireOrder(theirs, rows));
    if (isLabelGuessed()) {
      boolean drawn = layout.names.isEmpty() && Guesses.areDrawn(features.length, this::get);
      Guesses.requireClasses(file.name, classes, drawn);
    }
    Guesses.requireNoIndex(columns, features, rows, this::get);
    String format =
        (layout.names.isEmpty() ? "table without a header" : "table with a header")
            + (cells.hasCommas() ? ", decimal commas" : "")
            + (options.transpose() ? ", transposed" : "");
    IntFunction<String> titles = j -> columns.title(features[j]);
    List<String> notes = Stream.concat(file.notes().stream(), roles.notes.stream()).toList();
    return new LabelledRows(
        "" + file.name, format, features.length, this::row, titles, classes, notes);
  }

  /** The features' names; empty where one has none. */
  public List<String> names() {
    return IntStream.of(roles.features).mapToObj(columns::name).toList();
  }

  public List<double[]> numbers() {
    double[][] values = new double[rows][roles.features.length];
    IntStream.range(0, rows).forEach(row -> row(row, values[row]));
    return List.of(values);
  }

  private boolean isLabelGuessed() {
    return options.label().isEmpty() && options.labels().isEmpty();
  }

  private double get(int row, int feature) {
    return blocks.get(row / blockRows)[row % blockRows * roles.features.length + feature];
  }

  private void row(int row, double[] out) {
    int dimension = roles.features.length;
    System.arraycopy(blocks.get(row / blockRows), row % blockRows * dimension, out, 0, dimension);
  }

  private void add(Line line) {
    if (line.isComment() && (!hashed || line.cell(0).matches("#( .*)?"))) {
      throw commentedRow(line);
    }
    for (int column : roles.empty) {
      if (!line.cell(column).isEmpty()) {
        throw file.refusal(line.describe(column) + ", but that column is empty in the first rows")
            .advising("fill it in, or give it to `ignore`");
      }
    }
    int[] features = roles.features;
    if (rows / blockRows == blocks.size()) {
      Limits.reserve(file.name, (long) rows + blockRows, features.length, Double.BYTES);
      blocks.add(new double[blockRows * features.length]);
    }
    double[] block = blocks.getLast();
    int at = rows % blockRows * features.length;
    for (int column : features) {
      block[at++] = cells.read(line, column);
    }
    if (roles.label >= 0) {
      labels.add(line, roles.label);
    }
    rowNames.add(line);
    rows++;
  }

  private BadFile commentedRow(Line line) {
    return file.refusal(line.number, "starts with # but has the shape of a row")
        .advising("remove it or its #, or give a column of such names to `label` or `ignore`");
  }

  /** The columns as lines, without the comments and the titles of one cell. */
  private Iterator<Line> transposed(Iterator<Line> source) {
    List<Line> lines = Limits.all(file.name, source);
    int width = Layout.typical(file, lines).to;
    List<Line> body = new ArrayList<>();
    for (Line line : lines) {
      Line bare = line.uncommented();
      if (line.isComment() && bare.to == width && bare.numbers > 0) {
        throw commentedRow(line);
      } else if (line.isComment() || (body.isEmpty() && line.to == 1 && line.isWord(0))) {
        file.skip(line.isComment() ? "comment" : "heading", line.number, line.toString());
      } else {
        Layout.requireWidth(file, line, width);
        body.add(line);
      }
    }
    return IntStream.range(0, width)
        .mapToObj(c -> Line.column(body, c))
        .filter(line -> line.to > 0)
        .iterator();
  }
}
