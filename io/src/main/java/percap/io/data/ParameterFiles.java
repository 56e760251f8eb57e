package percap.io.data;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import percap.ensemble.Arguments;
import percap.ensemble.Mix;
import percap.ensemble.OverlapMatrix;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.io.BadFile;

/** Reads the ensemble parameters that may be kept in files. */
public final class ParameterFiles {
  private static final Pattern SHARE =
      Pattern.compile("share|weight|prob|frac|freq|mass|^p\\b", Pattern.CASE_INSENSITIVE);

  /** Values as the engine writes them. Anything else is the name of a file. */
  private static final Pattern INLINE = Pattern.compile("[-+.,;=\\deE ]+");

  private ParameterFiles() {}

  /** Replaces each such file's name by its content, written as the engine reads it. */
  public static Arguments inline(Arguments given) {
    Map<String, String> values = new HashMap<>(given.values());
    for (Option<?> parameter : Catalogue.parameters()) {
      if (!parameter.isNumeric() && given.has(parameter.name())) {
        String text = given.text(parameter.name());
        if (Files.exists(Path.of(text))
            || !(INLINE.matcher(text).matches() || text.contains("="))) {
          boolean matrix = parameter.form() == Option.Form.MATRIX;
          Object content = matrix ? matrix(Path.of(text)) : mix(Path.of(text));
          values.put(parameter.name(), content.toString());
        }
      }
    }
    return new Arguments(values);
  }

  /** A table of m rows and m columns. */
  public static OverlapMatrix matrix(Path file) {
    return OverlapMatrix.of(NumberTable.read(file).rows().toArray(double[][]::new));
  }

  /** A table of overlaps and then their shares, unless its header puts the shares first. */
  public static Mix mix(Path file) {
    NumberTable table = NumberTable.read(file);
    int columns = table.rows().getFirst().length;
    if (columns != 2) {
      throw new BadFile(
          file, "it has " + columns + " columns; a histogram has two: overlap and share");
    }
    int share = SHARE.matcher(table.names().getFirst()).find() ? 0 : 1;
    SortedMap<Double, Double> shares = new TreeMap<>();
    for (double[] row : table.rows()) {
      if (row[share] < 0) {
        throw new BadFile(
            file, "the overlap " + row[1 - share] + " has the negative share " + row[share]);
      }
      shares.merge(row[1 - share], row[share], Double::sum);
    }
    return new Mix(shares);
  }
}
