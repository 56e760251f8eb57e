package percap.io.data;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import percap.ensemble.BadParameter;
import percap.io.BadFile;
import percap.io.Numeral;

/** The class of each row. */
final class Labels {
  final String source;
  final List<String> classes;
  final int[] classOf;

  /**
   * Whether they are a list in text, whose first line only the number of rows shows to be a name.
   */
  private final boolean listed;

  private Labels(String source, List<String> classes, int[] classOf, boolean listed) {
    this.source = source;
    this.classes = classes;
    this.classOf = classOf;
    this.listed = listed;
  }

  static final class Builder {
    private final Path file;
    private final Object2IntOpenHashMap<String> codes = new Object2IntOpenHashMap<>();
    private final List<String> names = new ArrayList<>();
    private final IntArrayList rows = new IntArrayList();

    Builder(Path file) {
      this.file = file;
    }

    /** {@code place} says where the label is and what it is, should it be missing. */
    void add(String label, Supplier<String> place) {
      int code = codes.getOrDefault(label, -1);
      if (code < 0) {
        // Na and null are also the names of an element and of a control group.
        if (Numeral.isMissing(label) && !label.equals("Na") && !label.equals("null")) {
          throw new BadFile(
              file, place.get() + ", where a label belongs; fill it in or remove the row");
        }
        code = names.size();
        codes.put(label, code);
        names.add(canonical(label));
      }
      rows.add(code);
    }

    Labels build(String source, boolean listed) {
      return sorted(source, names, rows.toIntArray(), listed);
    }
  }

  /** One spelling for each number, so that 1.0, +1 and 1 are one class, and for each accent. */
  static String canonical(String label) {
    String text = Normalizer.normalize(label.strip(), Normalizer.Form.NFC);
    double value = Numeral.parse(text);
    return Math.abs(value) < 0x1p53 ? BadParameter.show(value) : text;
  }

  int count() {
    return classOf.length;
  }

  boolean fits(long rows) {
    if (listed && startsWithName()) {
      return rows == count() - 1;
    }
    return rows == count()
        || (listed && rows == count() - 1 && isFirstAlone() && !areNumbers(classes));
  }

  /** These labels without their header, if any. {@code what} names the rows in a refusal. */
  Labels fit(Path file, String what, long rows, String hint) {
    if (!fits(rows)) {
      int count = count() - ((listed && startsWithName()) ? 1 : 0);
      throw new BadFile(
          file,
          "%s has %d rows, but there are %d labels in %s%s"
              .formatted(what, rows, count, source, hint));
    }
    return rows == count()
        ? this
        : sorted(
            source + " below " + BadFile.quote(classes.get(classOf[0])),
            classes,
            Arrays.copyOfRange(classOf, 1, count()),
            false);
  }

  List<String> notes() {
    return count() > 10 && classes.size() < count() / 2 && isFirstAlone()
        ? List.of(
            "the first row is the only one of the class "
                + BadFile.quote(classes.get(classOf[0]))
                + "; check that it is no header")
        : List.of();
  }

  private boolean isFirstAlone() {
    return IntStream.range(1, count()).noneMatch(i -> classOf[i] == classOf[0]);
  }

  /** Whether the first label is the only one that is no number. */
  private boolean startsWithName() {
    List<String> others = new ArrayList<>(classes);
    String first = others.remove(classOf[0]);
    return count() > 1 && isFirstAlone() && areNumbers(others) && !areNumbers(List.of(first));
  }

  private static boolean areNumbers(List<String> names) {
    return names.stream().noneMatch(name -> Double.isNaN(Numeral.parse(name)));
  }

  private static Labels sorted(String source, List<String> names, int[] codes, boolean listed) {
    List<String> used = Arrays.stream(codes).distinct().mapToObj(names::get).distinct().toList();
    Comparator<String> order =
        areNumbers(used) ? Comparator.comparingDouble(Numeral::parse) : Comparator.naturalOrder();
    List<String> classes = used.stream().sorted(order).toList();
    Object2IntOpenHashMap<String> ranks = new Object2IntOpenHashMap<>();
    classes.forEach(name -> ranks.put(name, ranks.size()));
    int[] classOf = Arrays.stream(codes).map(code -> ranks.getInt(names.get(code))).toArray();
    return new Labels(source, classes, classOf, listed);
  }
}
