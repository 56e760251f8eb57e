package percap.io.columns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.ensemble.BadParameter;
import percap.io.BadFile;
import percap.io.input.Limits;
import percap.io.text.Line;
import percap.io.text.Numeral;

/** The class of each row. */
public final class Labels {
  /** The class of a row whose label is missing. */
  public static final int MISSING = -1;

  public static final String HOW_TO_KEEP =
      "to keep a class that is spelled like a missing value, rename it, or write NA as \"NA\" in a table whose numbers have no quotes";

  /** The spellings of a whole number that are one class. 1.000 may be a thousand, and 01 a code. */
  private static final Pattern WHOLE =
      Pattern.compile("[-+]?(0|[1-9]\\d*+)([.,](?!000$)0*+)?([eE][-+]?0++)?");

  public final String source;
  public final List<String> classes;
  public final int[] classOf;

  private final Builder origin;

  /**
   * Whether they are a list in text, whose first line only the number of rows shows to be a name.
   */
  private final boolean listed;

  private Labels(String source, List<String> names, int[] codes, boolean listed, Builder origin) {
    this.source = source;
    this.listed = listed;
    this.origin = origin;
    boolean[] used = new boolean[names.size()];
    Arrays.stream(codes).filter(code -> code != MISSING).forEach(code -> used[code] = true);
    List<String> found =
        IntStream.range(0, used.length).filter(k -> used[k]).mapToObj(names::get).toList();
    Comparator<String> order = Comparator.naturalOrder();
    classes =
        found.stream()
            .distinct()
            .sorted(
                areNumbers(found)
                    ? Comparator.<String>comparingDouble(Numeral::parse).thenComparing(order)
                    : order)
            .toList();
    Object2IntOpenHashMap<String> ranks = new Object2IntOpenHashMap<>();
    classes.forEach(name -> ranks.put(name, ranks.size()));
    int[] rankOf = names.stream().mapToInt(ranks::getInt).toArray();
    classOf = Arrays.stream(codes).map(code -> code == MISSING ? code : rankOf[code]).toArray();
  }

  private Labels(Labels whole, int[] classOf) {
    source = whole.source;
    classes = whole.classes;
    origin = whole.origin;
    listed = false;
    this.classOf = classOf;
  }

  public static final class Builder {
    public final List<String> notes = new ArrayList<>();
    public Optional<RowNames> rowNames = Optional.empty();

    private final Path file;
    private final Object2IntOpenHashMap<String> codes = new Object2IntOpenHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final IntArrayList rows = new IntArrayList();
    private double bytes;

    /** The refusal for the first missing label. */
    private @Nullable BadFile gap;

    public Builder(Path file) {
      this.file = file;
    }

    /** {@code place} says where the label is and what it is, should it be refused. */
    public void add(String label, Supplier<String> place) {
      add(label, false, place);
    }

    /** R quotes the class NA, but not a label that is missing. */
    public void add(Line line, int column) {
      String label = line.label(column);
      add(label, label.equals("NA") && line.isQuotedAsText(column), () -> line.describe(column));
    }

    private void add(String label, boolean literal, Supplier<String> place) {
      // No text has a NUL, so this key is no other label's.
      String key = literal ? '\0' + label : label;
      int code = codes.getOrDefault(key, Integer.MAX_VALUE);
      if (code == Integer.MAX_VALUE) {
        code = first(label, literal, place);
        codes.put(key, code);
      }
      rows.add(code);
    }

    public boolean has(String label) {
      return codes.containsKey(label);
    }

    private int first(String label, boolean literal, Supplier<String> place) {
      bytes += 500 + 6.0 * label.length();
      Limits.reserve(file, "the different labels", bytes);
      // Na and null are also the names of an element and of a control group.
      boolean named = literal || label.equals("Na") || label.equals("null");
      if (!named && Numeral.isMissing(label.strip())) {
        String problem =
            ", where a label belongs; fill it in, or give `drop-missing`"
                + (label.isBlank() ? "" : "; " + HOW_TO_KEEP);
        gap = gap == null ? new BadFile(file, place.get() + problem) : gap;
        return MISSING;
      }
      String name = canonical(label);
      String other = spellings.putIfAbsent(name, label);
      if (other != null && !(WHOLE.matcher(label).matches() && WHOLE.matcher(other).matches())) {
        throw new BadFile(
            file,
            "%s, and an earlier label is %s, which %s; spell them alike if they are one class, or else rename one"
                .formatted(
                    place.get(),
                    BadFile.quote(other),
                    areNumbers(List.of(name))
                        ? "is the same number"
                        : "differs only in its spaces or in the Unicode form of its accents"));
      }
      names.add(name);
      return names.size() - 1;
    }

    public Labels build(String source, boolean listed) {
      Labels labels = new Labels(source, names, rows.toIntArray(), listed, this);
      rows.clear();
      rows.trim();
      return labels;
    }
  }

  /** The name of a label's class: the shortest spelling of a number, plain spaces and accents. */
  public static String canonical(String label) {
    String text =
        Normalizer.normalize(label.strip(), Normalizer.Form.NFC).replaceAll("\\p{Zs}", " ");
    double value = Numeral.parse(text);
    return Math.abs(value) < Values.EXACT ? BadParameter.show(value) : text;
  }

  /** Refuses a missing label, unless its row is to be left out. */
  public Labels checked(ReadChoices options) {
    if (origin.gap != null && !options.dropMissing() && hasGaps()) {
      throw origin.gap;
    }
    return this;
  }

  /** What a table of labels calls its rows. */
  public Optional<RowNames> rowNames() {
    return origin.rowNames;
  }

  public boolean hasGaps() {
    return Arrays.stream(classOf).anyMatch(k -> k == MISSING);
  }

  public int count() {
    return classOf.length;
  }

  /** The number of rows of each class. */
  Map<String, Long> counts() {
    long[] sizes = new long[classes.size()];
    Arrays.stream(classOf).filter(k -> k != MISSING).forEach(k -> sizes[k]++);
    Map<String, Long> counts = new HashMap<>();
    IntStream.range(0, sizes.length).forEach(k -> counts.put(classes.get(k), sizes[k]));
    return counts;
  }

  /** A run of rows, with the classes of all. */
  public Labels part(int first, int count) {
    return new Labels(this, Arrays.copyOfRange(classOf, first, first + count));
  }

  public Labels select(int[] rows) {
    int[] codes = Arrays.stream(rows).map(row -> classOf[row]).toArray();
    return new Labels(source, classes, codes, false, origin);
  }

  public boolean fits(long rows) {
    if (startsWithName()) {
      return rows == count() - 1;
    }
    return rows == count()
        || (listed && rows == count() - 1 && isFirstAlone() && !areNumbers(classes));
  }

  /** These labels without their header, if any. {@code what} names the rows in a refusal. */
  public Labels fit(Path file, String what, long rows, String hint) {
    if (!fits(rows)) {
      int found = count() - (startsWithName() ? 1 : 0);
      boolean header = listed && found == count() && found == rows + 1 && classOf[0] != MISSING;
      String cause =
          header
              ? "; the first, %s, may be a header, like the 0 that pandas writes above a Series without a name; if so, remove it or change it to 'label'"
                  .formatted(BadFile.quote(classes.get(classOf[0])))
              : "";
      throw new BadFile(
          file,
          "%s has %d rows, but there are %d labels in %s%s%s"
              .formatted(what, rows, found, source, cause, hint));
    }
    return rows == count()
        ? this
        : new Labels(
            source + " below " + BadFile.quote(classes.get(classOf[0])),
            classes,
            Arrays.copyOfRange(classOf, 1, count()),
            false,
            origin);
  }

  public List<String> notes() {
    List<String> notes = new ArrayList<>(origin.notes);
    if (count() > 10 && classes.size() < count() / 2 && isFirstAlone()) {
      notes.add(
          "the first row is the only one of the class %s; check that it is no header"
              .formatted(BadFile.quote(classes.get(classOf[0]))));
    }
    Map<String, String> seen = new HashMap<>();
    for (String name : classes) {
      String plain = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
      String twin = seen.put(plain.endsWith(".") ? plain : plain + ".", name);
      if (twin != null) {
        notes.add(
            "the labels %s and %s are spelled almost alike, but are two classes"
                .formatted(BadFile.quote(twin), BadFile.quote(name)));
        break;
      }
    }
    return notes;
  }

  private boolean isFirstAlone() {
    return classOf[0] != MISSING
        && IntStream.range(1, count()).noneMatch(i -> classOf[i] == classOf[0]);
  }

  /**
   * Whether a list starts with a name such as "label", or with the only label that is no number.
   */
  private boolean startsWithName() {
    if (!listed || count() == 1 || !isFirstAlone()) {
      return false;
    }
    List<String> others = new ArrayList<>(classes);
    String first = others.remove(classOf[0]);
    return (first.length() > 1 && ColumnNames.mayBeLabel(first))
        || (areNumbers(others) && !areNumbers(List.of(first)));
  }

  private static boolean areNumbers(List<String> names) {
    return names.stream().noneMatch(name -> Double.isNaN(Numeral.parse(name)));
  }
}
