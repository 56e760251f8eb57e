package percap.io.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import percap.io.BadFile;
import percap.io.Line;
import percap.io.TextFile;

/** Labels in a text file of their own: one a line, all on one line, or a column of a table. */
final class LabelList {
  private LabelList() {}

  static Labels read(Path file, TextFile text, Optional<String> asked) {
    List<Line> lines = Table.all(file, text.lines(separator(text)));
    lines.removeIf(line -> line.isComment() && !line.cell(line.from()).matches("#\\p{XDigit}+"));
    if (lines.isEmpty()) {
      throw new BadFile(file, "it has no labels");
    }
    Labels.Builder builder = new Labels.Builder(file);
    Line first = lines.getFirst();
    if (lines.size() == 1) {
      for (int c = first.from(); c < first.to(); c++) {
        int column = c;
        builder.add(first.cell(c), () -> first.describe(column));
      }
      return builder.build(file.toString(), true);
    }
    int width = lines.stream().mapToInt(Line::to).max().orElseThrow();
    Columns columns = new Columns(file, first.cells(), 0, width);
    int column = columns.label(asked, List.of());
    boolean headed = first.width() == width - 1 && (first.from() == 1 || first.numbers() == 0);
    for (Line line : lines.subList(headed ? 1 : 0, lines.size())) {
      builder.add(line.cell(column), () -> line.describe(column));
    }
    return builder.build((width > 1 ? "column " + (column + 1) + " of " : "") + file, !headed);
  }

  /** One that every line has. Names may hold spaces, so those separate only numbers or one line. */
  private static char separator(TextFile text) {
    List<String> sample = text.sample().stream().filter(line -> !line.startsWith("#")).toList();
    for (char separator : List.of('\t', ';', '|', ',')) {
      if (sample.stream().allMatch(line -> line.indexOf(separator) >= 0)) {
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
