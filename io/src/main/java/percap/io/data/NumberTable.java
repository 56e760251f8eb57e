package percap.io.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import percap.ensemble.Arguments;
import percap.io.BadFile;

/**
 * The columns of numbers in a text table that has no labels.
 *
 * @param names one for each column; empty where it has none
 */
public record NumberTable(List<String> names, List<double[]> rows) {
  /**
   * Reads a file.
   *
   * @throws BadFile if it is missing, too large, or not such a table
   */
  public static NumberTable read(Path file) {
    ReadOptions none = ReadOptions.of(new Arguments(Map.of()));
    try {
      return Input.read(
          Input.Origin.of(file),
          none,
          input -> new Table(DataFile.text(input, none), none, true).numbers());
    } catch (BadFile refusal) {
      // The options of data files do not apply to this one, so advice that names them is cut off.
      throw new BadFile(String.valueOf(refusal.getMessage()).replaceFirst("; [^;]* --[^;]*$", ""));
    }
  }
}
