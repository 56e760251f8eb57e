package percap.io.columns;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import percap.io.BadFile;

/** The columns of a table or an array, and those that options name. Numbers count from 1. */
public final class Columns {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

  public final Path file;

  /** Empty if there is no header. */
  public final List<String> names;

  /** Those that are neither ignored nor left out. */
  public final BitSet usable = new BitSet();

  /** Those of {@code keep}. */
  public final BitSet kept = new BitSet();

  private final int count;
  private final boolean transposed;

  public Columns(Path file, List<String> names, int count, boolean transposed) {
    this.file = file;
    this.names = names;
    this.count = count;
    this.transposed = transposed;
    usable.set(0, count);
  }

  /**
   * Applies {@code ignore} and {@code keep}. Returns the label's column, or -1 if none is asked
   * for.
   */
  public int choose(Optional<String> asked, ReadChoices options) {
    options.ignore().forEach(name -> IntStream.of(find(name, "`ignore`")).forEach(usable::clear));
    options.keep().forEach(name -> IntStream.of(find(name, "`keep`")).forEach(kept::set));
    return asked.map(this::label).orElse(-1);
  }

  public int label(String asked) {
    int[] found = find(asked, "`label`");
    if (found.length > 1) {
      throw new BadFile(file, "`label` fits " + found.length + " columns; give the number of one");
    }
    return found[0];
  }

  public int last() {
    return Math.max(0, usable.length() - 1);
  }

  /** The usable ones but for the label's, which is -1 if there is none. */
  public int[] features(int label) {
    int[] features = usable.stream().filter(column -> column != label).toArray();
    if (features.length == 0) {
      throw new BadFile(file, "no column is left for the features")
          .advising("a row needs numbers and a label, unless `labels` gives those");
    }
    return features;
  }

  public String name(int column) {
    return column < names.size() ? names.get(column) : "";
  }

  /** As in {@code column 5 'species'}. */
  public String title(int column) {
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
                      : ", or its name: " + BadFile.listed(names)));
    }
    return named;
  }
}
