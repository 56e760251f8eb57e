package percap.io.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import percap.ensemble.Arguments;
import percap.io.BadFile;
import percap.io.input.Input;
import percap.io.table.Table;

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
      Table table =
          Input.read(
              Input.Origin.of(file), none.encoding(), input -> new Table(input.text(), none, true));
      return new NumberTable(table.names(), table.numbers());
    } catch (BadFile refusal) {
      throw refusal.withoutAdvice();
    }
  }
}
