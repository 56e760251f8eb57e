package percap.io.data;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import percap.io.BadFile;

/** Finds the columns that options name. Numbers count the file's columns from 1. */
final class Columns {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  private final Path file;
  private final List<String> names;
  private final int count;
  private final BitSet usable = new BitSet();

  /** {@code names} is empty if there is no header; the columns before {@code from} hold no data. */
  Columns(Path file, List<String> names, int from, int count) {
    this.file = file;
    this.names = names;
    this.count = count;
    usable.set(from, count);
  }

  void drop(int column) {
    usable.clear(column);
  }

  /** The column that was asked for, or else the last that is not ignored. */
  int label(Optional<String> asked, List<String> ignored) {
    ignore(ignored);
    int[] found =
        asked
            .map(name -> find(name, "--label"))
            .orElse(new int[] {Math.max(0, usable.length() - 1)});
    if (found.length > 1) {
      throw new BadFile(file, "--label fits " + found.length + " columns; give the number of one");
    }
    return found[0];
  }

  private void ignore(List<String> ignored) {
    ignored.forEach(name -> IntStream.of(find(name, "--ignore")).forEach(usable::clear));
  }

  /** All but the label's, which is -1 if there is none, and those ignored. */
  int[] features(int label, List<String> ignored) {
    ignore(ignored);
    int[] features = usable.stream().filter(column -> column != label).toArray();
    if (features.length == 0) {
      throw new BadFile(
          file,
          "no column is left for the features; a row needs numbers and a label, unless --labels gives those");
    }
    return features;
  }

  String name(int column) {
    return column < names.size() ? names.get(column) : "";
  }

  /** As in {@code column 5 'species'}. */
  String title(int column, boolean transposed) {
    return (transposed ? "row " : "column ")
        + (column + 1)
        + (name(column).isEmpty() ? "" : " " + BadFile.quote(name(column)));
  }

  private int[] find(String asked, String option) {
    int[] named = IntStream.range(0, count).filter(c -> name(c).equals(asked)).toArray();
    Matcher range = RANGE.matcher(asked);
    if (range.matches()) {
      int first = Integer.parseInt(range.group(1));
      int last = range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first >= 1 && first <= last && last <= count) {
        return IntStream.range(first - 1, last).toArray();
      }
    }
    if (named.length == 0) {
      named = IntStream.range(0, count).filter(c -> name(c).equalsIgnoreCase(asked)).toArray();
    }
    if (named.length == 0) {
      throw new BadFile(
          file,
          "%s is %s; give a column's number, from 1 to %d%s"
              .formatted(
                  option,
                  BadFile.quote(asked),
                  count,
                  names.isEmpty()
                      ? ", since there is no header"
                      : ", or its name: " + Dataset.listed(names)));
    }
    return named;
  }
}
