package percap.io.table;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.columns.ColumnNames;
import percap.io.columns.Columns;
import percap.io.columns.Labels;
import percap.io.columns.ReadChoices;
import percap.io.columns.RowNames;
import percap.io.input.Limits;
import percap.io.text.Line;
import percap.io.text.Splitter;
import percap.io.text.TextFile;

/** Labels in a text file of their own: one a line, all on one line, or a column of a table. */
public final class LabelList {
  private LabelList() {}

  public static Labels read(TextFile file, ReadChoices options) {
    List<Line> lines = lines(file);
    Labels.Builder builder = new Labels.Builder(file.name);
    file.notes().forEach(note -> builder.notes.add(file.name + ": " + note));
    Line first = lines.getFirst();
    if (lines.size() == 1) {
      IntStream.range(0, first.to).forEach(c -> builder.add(first, c));
      return builder.build(file.name.toString(), true);
    }
    int width = Math.max(1, lines.stream().mapToInt(line -> line.to).max().orElseThrow());
    // R leaves out the name of its first column.
    int shift = first.size() == width - 1 && first.numbers == 0 ? 1 : 0;
    List<String> names =
        IntStream.range(0, width).mapToObj(c -> c < shift ? "" : first.cell(c - shift)).toList();
    Columns columns = new Columns(file.name, names, width, false);
    int column = options.label().map(columns::label).orElseGet(() -> guess(columns, lines));
    boolean headed = width > 1 && names.getFirst().isEmpty();
    List<Line> rows = lines.subList(headed ? 1 : 0, lines.size());
    RowNames rowNames =
        new RowNames(columns, IntStream.range(0, width).filter(c -> c != column), rows);
    builder.rowNames = Optional.of(rowNames);
    for (Line line : rows) {
      Layout.requireWidth(file, line, width);
      builder.add(line, column);
      rowNames.add(line);
    }
    return builder.build((width > 1 ? "column " + (column + 1) + " of " : "") + file.name, !headed);
  }

  /**
   * The labels of a stack: several lines of nothing but numbers, too many to be index and label.
   */
  public static Optional<Array> matrix(TextFile file, ReadChoices options) {
    List<Line> lines = lines(file);
    int width = lines.getFirst().to;
    if (options.label().isPresent()
        || lines.size() == 1
        || width <= 2
        || lines.stream().anyMatch(line -> line.to != width || line.numbers != width)) {
      return Optional.empty();
    }
    Array.Texts cells =
        new Array.Texts(_ -> i -> lines.get((int) (i / width)).label((int) (i % width)));
    return Optional.of(new Array("", List.of((long) lines.size(), (long) width), false, cells));
  }

  private static List<Line> lines(TextFile file) {
    List<Line> lines = Limits.all(file.name, new Splitter(file, separator(file), '"').lines());
    // A label may start with #, so a comment needs a space after it.
    List<Line> comments = lines.stream().filter(line -> isComment(line.toString())).toList();
    comments.forEach(line -> file.skip("comment", line.number, line.toString()));
    lines.removeIf(line -> isComment(line.toString()));
    if (lines.isEmpty()) {
      throw file.refusal("it has no labels");
    }
    return lines;
  }

  /** The only column, the only one with a label's name, or the one that follows the rows' names. */
  private static int guess(Columns columns, List<Line> lines) {
    int last = columns.last();
    int[] named =
        columns.usable.stream().filter(c -> ColumnNames.mayBeLabel(columns.name(c))).toArray();
    if (named.length == 1) {
      return named[0];
    }
    if (last > 1
        || (last == 1
            && lines.stream().map(line -> line.cell(0)).distinct().count() < lines.size())) {
      throw new BadFile(
          columns.file,
          "it has " + (last + 1) + " columns; choose that of the labels with `label`");
    }
    return last;
  }

  private static boolean isComment(String line) {
    return line.equals("#") || line.startsWith("# ");
  }

  /** One that every line has. Names may hold spaces, so those separate only numbers or one line. */
  private static char separator(TextFile file) {
    List<String> sample = file.sample();
    for (char separator : List.of('\t', ';', '|', ',')) {
      if (sample.stream()
          .skip(sample.size() > 1 ? 1 : 0)
          .allMatch(line -> line.indexOf(separator) >= 0)) {
        return separator;
      }
    }
    return sample.size() == 1
            || sample.stream()
                .skip(1)
                .allMatch(line -> line.matches("\\s*\"?[-+.\\deE]+\"?\\s+(\".*\"|[-+.\\deE\\s]+)"))
        ? ' '
        : '\t';
  }
}
