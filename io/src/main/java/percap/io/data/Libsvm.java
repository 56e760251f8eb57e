package percap.io.data;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import percap.io.BadFile;
import percap.io.Line;
import percap.io.Numeral;
import percap.io.TextFile;
import percap.patterns.Samples;

/** Lines of a label and then {@code index:value} pairs. What is left out is 0. */
final class Libsvm {
  private static final Pattern START =
      Pattern.compile(
          "\\s*+[^\\s:;]++\\s++(qid:\\d++\\s++)?\\d++:[^\\s:,;]++(\\s++\\d++:|\\s*+#|\\s*+$)");

  private final Path file;
  private final Labels.Builder labels;
  private final IntArrayList starts = IntArrayList.of(0);
  private final IntArrayList indices = new IntArrayList();
  private final DoubleArrayList values = new DoubleArrayList();
  private int base = 1;
  private int highest = -1;

  private Libsvm(Path file) {
    this.file = file;
    labels = new Labels.Builder(file);
  }

  /** Whether at least half of the first lines that are more than a label have this form. */
  static boolean isIn(TextFile text) {
    List<String> lines =
        text.sample().stream()
            .map(String::strip)
            .filter(line -> !line.startsWith("#") && Double.isNaN(Numeral.parse(line)))
            .toList();
    long fitting =
        lines.stream()
            .filter(line -> line.contains(":") && START.matcher(line).lookingAt())
            .count();
    return fitting > 0 && 2 * fitting >= lines.size();
  }

  static Dataset read(Path file, TextFile text, ReadOptions options, Optional<Labels> given) {
    if (options.transpose()
        || options.header().isPresent()
        || options.decimal().isPresent()
        || !options.ignore().isEmpty()
        || (options.label().isPresent() && given.isEmpty())) {
      throw new BadFile(
          file, "it is in the libsvm format, to which of the file options only --labels applies");
    }
    Libsvm reader = new Libsvm(file);
    for (Iterator<Line> lines = text.lines(' '); lines.hasNext(); ) {
      Line line = lines.next();
      if (!line.isComment()) {
        reader.add(line);
      }
    }
    return reader.finish(given);
  }

  private void add(Line line) {
    String label = line.cell(0);
    if (label.contains(":") || label.contains(",")) {
      throw new BadFile(file, line.describe(0) + ", where one label belongs");
    }
    labels.add(label, () -> line.describe(0));
    int start = indices.size();
    boolean ascending = true;
    int first = line.cell(1).startsWith("qid:") ? 2 : 1;
    for (int c = first; c < line.to() && !line.cell(c).startsWith("#"); c++) {
      int index = pair(line, c);
      ascending &= c == first || index > indices.getInt(indices.size() - 1);
      indices.add(index);
    }
    if (!ascending) {
      IntOpenHashSet seen = new IntOpenHashSet();
      for (int k = start; k < indices.size(); k++) {
        if (!seen.add(indices.getInt(k))) {
          throw new BadFile(
              file, line.describe(first + k - start) + ", but the line already has that index");
        }
      }
    }
    starts.add(indices.size());
    // Growing a list holds it twice.
    Limits.reserve(file, "the entries", 30.0 * indices.size() + 20.0 * starts.size());
  }

  /** Keeps a pair's value, and returns its index. */
  private int pair(Line line, int column) {
    char[] cell = line.cell(column).toCharArray();
    int colon = 0;
    int index = 0;
    while (colon < Math.min(cell.length, 9) && cell[colon] >= '0' && cell[colon] <= '9') {
      index = 10 * index + cell[colon++] - '0';
    }
    if (colon == 0 || colon == cell.length || cell[colon] != ':' || line.mark(column) == ',') {
      throw new BadFile(
          file,
          line.describe(column)
              + ", where a pair such as 7:0.25 belongs, with an index below 10^9");
    }
    double value = Numeral.parse(cell, colon + 1, cell.length);
    if (!(Math.abs(value) <= Limits.LARGEST)) {
      throw new BadFile(file, line.describe(column) + Limits.objection(value));
    }
    values.add(value);
    base = Math.min(base, index);
    highest = Math.max(highest, index);
    return index;
  }

  private Dataset finish(Optional<Labels> given) {
    int rows = starts.size() - 1;
    int dimension = highest + 1 - base;
    if (dimension < 1) {
      throw new BadFile(file, "it has no index:value pairs");
    }
    Limits.reserve(file, rows, dimension, 0);
    Labels classes =
        given
            .map(l -> l.fit(file, "it", rows, ""))
            .orElseGet(() -> labels.build("column 1", false));
    Samples samples =
        Samples.of(
            rows,
            dimension,
            (row, out) -> {
              Arrays.fill(out, 0, dimension, 0);
              for (int k = starts.getInt(row); k < starts.getInt(row + 1); k++) {
                out[indices.getInt(k) - base] = values.getDouble(k);
              }
            });
    return new Dataset(
        file.toString(), "libsvm, indices from " + base, samples, classes, List.of());
  }
}
