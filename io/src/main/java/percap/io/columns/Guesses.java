package percap.io.columns;

import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.text.Numeral;
import percap.patterns.Samples;

/** Refuses a table or an array whose values speak against the roles that its columns were given. */
public final class Guesses {
  /** Up to so many rows, values alone say little: short examples often count upwards. */
  public static final int FEW_ROWS = 10;

  /** The same for a first column without a name that counts from 0, as pandas's index does. */
  private static final int FEW_NAMELESS_ROWS = 4;

  private static final Pattern INDEX_NAME =
      Pattern.compile(
          "(?i:#|index(\\.\\d+)?|idx|level_0|(.*[_. ])?id|no\\.?|nr\\.?|rownames?"
              + "|(row|trial|sample|subject|obs)[_. ]?(id|index|idx|no|nr|num|number)?)"
              + "|.*[a-z](Id|ID)|X(\\.\\d+)?");

  public interface Entries {
    double get(int row, int feature);
  }

  private Guesses() {}

  /** Whether labels, counted by name, are so varied that they are measurements or identifiers. */
  public static boolean areTooMany(Map<String, Long> counts) {
    long rows = counts.values().stream().mapToLong(Long::longValue).sum();
    return counts.size() > Math.max(2, rows > FEW_ROWS ? rows / 2 : rows - 1)
        || counts.entrySet().stream()
            .anyMatch(
                name -> name.getValue() == 1 && Math.abs(Numeral.parse(name.getKey()) % 1) > 0);
  }

  /** Whether the first row has only signs or fractions of single precision, as patterns have. */
  public static boolean areDrawn(int dimension, Entries entries) {
    return IntStream.range(0, dimension)
        .mapToDouble(j -> Math.abs(entries.get(0, j)))
        .allMatch(value -> value == 1 || (value % 1 != 0 && value == (float) value));
  }

  /**
   * Checks labels whose column was not asked for.
   *
   * @param drawn whether {@code generate} may have written the rows, whose labels may all be one
   *     sign
   */
  public static void requireClasses(Path file, Labels labels, boolean drawn) {
    Map<String, Long> counts = labels.counts();
    boolean generated = drawn && (counts.containsKey("1") || counts.containsKey("-1"));
    if (areTooMany(counts) || (counts.size() == 1 && !generated && !labels.hasGaps())) {
      throw new BadFile(
          file,
          "%s would be the label, but has %s in %d rows; name the label's column with `label`, or a file of labels with `labels`"
              .formatted(
                  labels.source,
                  counts.size() == 1 ? "only one value" : counts.size() + " different values",
                  labels.count()));
    }
  }

  /** Checks that no feature looks like the numbers of the rows, unless it is the only one. */
  public static void requireNoIndex(Columns columns, int[] features, int rows, Entries entries) {
    for (int j = 0; j < features.length && features.length > 1; j++) {
      int feature = j;
      int column = features[j];
      if (!columns.kept.get(column)
          && isIndex(columns, column, j == 0, rows, row -> entries.get(row, feature))) {
        throw new BadFile(
            columns.file,
            "%s may be an index of the rows; leave it out with `ignore=%d`, or if it is a feature, give `keep=%2$d`"
                .formatted(columns.title(column), column + 1));
      }
    }
  }

  /** The first feature that is constant within each class, and differs between the first two. */
  public static OptionalInt copyOfLabel(Samples samples, Labels labels) {
    int[] last = new int[labels.classes.size()];
    if (last.length < 2 || samples.count() < 2 * last.length) {
      return OptionalInt.empty();
    }
    IntStream.range(0, samples.count()).forEach(i -> last[labels.classOf[i]] = i);
    double[] one = new double[samples.dimension()];
    double[] other = new double[one.length];
    samples.row(last[0], one);
    samples.row(last[1], other);
    int[] copies = IntStream.range(0, one.length).filter(j -> one[j] != other[j]).toArray();
    for (int i = 0; i < samples.count() && copies.length > 0; i++) {
      samples.row(i, one);
      samples.row(last[labels.classOf[i]], other);
      copies = IntStream.of(copies).filter(j -> one[j] == other[j]).toArray();
    }
    return IntStream.of(copies).findFirst();
  }

  private static boolean isIndex(
      Columns columns, int column, boolean first, int rows, IntToDoubleFunction values) {
    String name = columns.name(column);
    boolean saved = ColumnNames.isSavedIndex(columns, column, first);
    if (saved && first) {
      return true;
    }
    // Beside a Y, an X is a coordinate. Alone, it is what R calls an index that it has read.
    boolean named =
        saved
            || (INDEX_NAME.matcher(name).matches()
                && !(name.equals("X") && columns.names.contains("Y")));
    double start = values.applyAsDouble(0);
    boolean nameless = first && name.isEmpty();
    if (start % 1 == 0
        && rows > (nameless && start == 0 ? FEW_NAMELESS_ROWS : FEW_ROWS)
        && IntStream.range(0, rows).allMatch(i -> values.applyAsDouble(i) == start + i)) {
      return true;
    }
    // The index of rows that were shuffled, or of most of them, has small numbers that all differ.
    double end = named ? Double.POSITIVE_INFINITY : 2.0 * rows;
    return (named || (nameless && rows > FEW_ROWS))
        && IntStream.range(0, rows)
            .mapToDouble(values)
            .allMatch(v -> v >= 0 && v < end && v % 1 == 0)
        && (named || IntStream.range(0, rows).mapToDouble(values).distinct().count() == rows);
  }
}
