package percap.io.table;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import percap.io.BadFile;
import percap.io.columns.LabelledRows;
import percap.io.columns.Labels;
import percap.io.columns.ReadChoices;
import percap.io.columns.Values;
import percap.io.input.Limits;
import percap.io.text.Line;
import percap.io.text.Numeral;
import percap.io.text.TextFile;
import percap.patterns.Samples;

/** Lines of a label and then {@code index:value} pairs. What is left out is 0. */
public final class Libsvm {
  private static final Pattern START =
      Pattern.compile(
          "\\s*+[^\\s:;]++\\s++(qid:\\d++\\s++)?\\d++:[^\\s:,;]++(\\s++\\d++:|\\s*+#|\\s*+$)");

  private static final Pattern BARE =
      Pattern.compile("\\s*+[-+.\\deE]*+(\\s++qid:\\d++)?\\s*+(#.*)?");

  private final TextFile text;
  private final Path file;
  private final ReadChoices options;
  private final Labels.Builder labels;
  private final IntArrayList starts = IntArrayList.of(0);
  private final IntArrayList indices = new IntArrayList();
  private final DoubleArrayList values = new DoubleArrayList();
  private int base = 1;
  private int highest = -1;

  private Libsvm(TextFile text, ReadChoices options) {
    this.text = text;
    this.options = options;
    file = text.name;
    labels = new Labels.Builder(file);
  }

  /** Whether at least half of the first lines that are more than a label have this form. */
  public static boolean isIn(TextFile text) {
    List<String> lines = text.sample().stream().filter(BARE.asMatchPredicate().negate()).toList();
    long fitting = lines.stream().filter(line -> START.matcher(line).lookingAt()).count();
    return fitting > 0 && 2 * fitting >= lines.size();
  }

  public static LabelledRows read(TextFile text, ReadChoices options, Optional<Labels> given) {
    if (options.transpose()
        || options.header().isPresent()
        || options.decimal().isPresent()
        || !options.ignore().isEmpty()
        || !options.keep().isEmpty()
        || (options.label().isPresent() && given.isEmpty())) {
      throw new BadFile(
          text.name,
          "it is in the libsvm format, which takes only `labels`, `encoding` and `drop-missing`; `separator` reads it as a table");
    }
    Libsvm reader = new Libsvm(text, options);
    text.lines().forEach(reader::add);
    return reader.finish(given);
  }

  private void add(String whole) {
    int hash = whole.indexOf('#');
    Line line = new Line(text.number(), hash < 0 ? whole : whole.substring(0, hash), ' ');
    if (line.to == 0) {
      text.skip("comment", line.number, whole);
      return;
    }
    String label = line.cell(0);
    // A word alone on a line is a title or a footer, unless it is known as a label.
    if (label.contains(":")
        || label.contains(",")
        || (line.to == 1 && line.isWord(0) && !labels.has(label))) {
      throw new BadFile(file, line.describe(0) + ", where one label and its pairs belong");
    }
    labels.add(label, () -> line.describe(0));
    int start = indices.size();
    boolean ascending = true;
    int first = line.cell(1).startsWith("qid:") ? 2 : 1;
    for (int c = first; c < line.to; c++) {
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
    boolean paired = colon > 0 && colon < cell.length && cell[colon] == ':';
    double value = paired ? Numeral.parse(cell, colon + 1, cell.length) : Double.NaN;
    if (!(Math.abs(value) < Values.EXACT) || line.mark(column) == ',') {
      String number = paired ? line.cell(column).substring(colon + 1) : "";
      if (number.isEmpty()
          || number.contains(",")
          || (Double.isNaN(value) && !Numeral.isMissing(number))) {
        throw new BadFile(
            file,
            line.describe(column)
                + ", where a pair such as 7:0.25 belongs, with an index below 10^9");
      }
      Values.check(file, number, value, () -> line.describe(column), options);
    }
    values.add(value);
    base = Math.min(base, index);
    highest = Math.max(highest, index);
    return index;
  }

  private LabelledRows finish(Optional<Labels> given) {
    int rows = starts.size() - 1;
    int dimension = highest + 1 - base;
    if (dimension < 1) {
      throw new BadFile(file, "it has no index:value pairs");
    }
    Limits.reserve(file, rows, dimension, 0);
    Labels classes =
        given
            .map(l -> l.fit(file, "it", rows, ""))
            .orElseGet(() -> labels.build("column 1", false))
            .checked(options);
    Samples.Rows reader =
        (row, out) -> {
          Arrays.fill(out, 0, dimension, 0);
          for (int k = starts.getInt(row); k < starts.getInt(row + 1); k++) {
            out[indices.getInt(k) - base] = values.getDouble(k);
          }
        };
    return new LabelledRows(
        file.toString(),
        "libsvm, indices from " + base,
        dimension,
        reader,
        j -> "index " + (j + base),
        classes,
        text.notes());
  }
}
