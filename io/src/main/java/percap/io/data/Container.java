package percap.io.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.ArrayFile;
import percap.io.array.ArrayNames;
import percap.io.columns.Labels;

/**
 * The arrays of a binary file. It chooses which are data, and which holds the labels. An array that
 * cannot be read is chosen like any other, and then refused, so that none stands in for it.
 */
record Container(Path file, String format, ArrayNames names) {
  private static final String DATA_NAME = "X";
  private static final List<String> LABEL_NAMES = List.of("y", "Y", "labels", "label");

  Container(ArrayFile listed) {
    this(listed.names().file(), listed.format(), listed.names());
  }

  /** Whether arrays of these names settle both choices, whatever else the file holds. */
  static boolean isSettled(List<String> names, ReadOptions options) {
    List<String> labels = options.label().map(List::of).orElse(LABEL_NAMES);
    return names.containsAll(options.arrays().isEmpty() ? List.of(DATA_NAME) : options.arrays())
        && labels.stream().anyMatch(names::contains);
  }

  List<Supplier<Dataset>> datasets(ReadOptions options, Optional<Labels> given, boolean single) {
    Optional<Array> labelArray = ownLabels(options, given.isPresent());
    Optional<Labels> labels =
        given.or(() -> labelArray.map(array -> read(array, options).labels(array.title())));
    List<Array> chosen =
        options.arrays().isEmpty()
            ? data(
                labelArray, rows -> labels.map(l -> l.fits(rows)).orElse(true), options.transpose())
            : named(options.arrays());
    if (single && chosen.size() > 1) {
      throw choice(chosen);
    }
    return chosen.stream()
        .<Supplier<Dataset>>map(array -> {
          Grid grid = new Grid(file, array, options, labels);
          return () -> grid.read(format);
        })
        .toList();
  }

  /** Whether any of its arrays has the axes of a stack. */
  boolean mayHoldStack() {
    return names.arrays().stream().anyMatch(array -> array.shape().size() == 3);
  }

  /** Its stack of instances, or empty if it is to be read as one data set. */
  Optional<Stack> stack(ReadOptions options, Optional<Stack.LabelSource> given) {
    Optional<Array> labelArray = ownLabels(options, given.isPresent());
    Optional<Stack.LabelSource> labels =
        given.or(() -> labelArray.map(array -> new Stack.LabelSource(file, array, array.title())));
    Predicate<Array> stacked =
        array ->
            labels
                .map(l -> Stack.isStack(array, l.array(), options.transpose()))
                .orElse(array.shape().size() == 3);
    List<Array> chosen =
        options.arrays().isEmpty() ? candidates(labelArray) : named(options.arrays());
    List<Array> stacks = chosen.stream().filter(stacked).toList();
    boolean vector = labels.filter(l -> !l.array().isMatrix()).isPresent();
    if (stacks.isEmpty() || (vector && chosen.size() > 1)) {
      return Optional.empty();
    }
    List<Array> rivals =
        chosen.stream()
            .filter(array ->
                stacked.test(array)
                    || !options.arrays().isEmpty()
                    || (array.content() instanceof Array.Unusable other && other.shapeless()))
            .toList();
    if (rivals.size() > 1) {
      throw choice(rivals);
    }
    return Optional.of(new Stack(file, format, stacks.getFirst(), labels, options));
  }

  /** The labels of a file that is only there to give them. */
  Labels labels(ReadOptions options) {
    Stack.LabelSource source = labelSource(options);
    return read(source.array(), options).labels(source.title());
  }

  /** The array that holds them. */
  Stack.LabelSource labelSource(ReadOptions options) {
    Array array =
        names.arrays().size() == 1 && options.label().isEmpty() && usualLabels().isEmpty()
            ? names.arrays().getFirst()
            : labelArray(options);
    return new Stack.LabelSource(
        file, array, (array.name().isEmpty() ? "" : array.title() + " of ") + file);
  }

  /** Empty if the labels are given, or are a column of the data. */
  private Optional<Array> ownLabels(ReadOptions options, boolean given) {
    if (options.header().isPresent()
        || options.decimal().isPresent()
        || options.separator().isPresent()) {
      throw new BadFile(
          file, "`header`, `decimal` and `separator` are for text, and this is " + format);
    }
    boolean byColumn =
        options
            .label()
            .map(label -> label.matches("\\d+") && names.find(label).isEmpty())
            .orElseGet(() -> names.arrays().size() == 1 && usualLabels().isEmpty());
    return given || byColumn ? Optional.empty() : Optional.of(labelArray(options));
  }

  private List<Array> named(List<String> asked) {
    return asked.stream().map(name -> names.named(name, "`array`")).toList();
  }

  /** X, or else all arrays but the labels. */
  private List<Array> candidates(Optional<Array> labelArray) {
    Optional<Array> usual =
        names.find(DATA_NAME).filter(array -> !labelArray.equals(Optional.of(array)));
    if (usual.isPresent() && !ArrayNames.isGroup(usual.get())) {
      return List.of(usual.get());
    }
    List<Array> labelLike = usualLabels().stream().filter(array -> !array.isMatrix()).toList();
    return names.arrays().stream()
        .filter(array -> !labelArray.equals(Optional.of(array)) && !labelLike.contains(array))
        .filter(array -> usual.isEmpty() || array.name().startsWith(usual.get().name() + "/"))
        .toList();
  }

  /** X, or else each numeric array whose number of rows {@code fits}. */
  private List<Array> data(Optional<Array> labelArray, LongPredicate fits, boolean transpose) {
    List<Array> others = candidates(labelArray);
    if (others.size() == 1) {
      return others;
    }
    Predicate<Array> hasRows =
        array ->
            array.content() instanceof Array.Numbers
                && !array.shape().isEmpty()
                && fits.test(array.rows(transpose));
    List<Array> fitting = others.stream().filter(hasRows).toList();
    boolean vectors = fitting.stream().noneMatch(Array::isMatrix);
    for (Array other : others) {
      if (other.content() instanceof Array.Unusable(String reason, boolean shapeless)
          && (shapeless
              || other.name().matches("(.*/)?[xX]")
              || (other.isMatrix() && fits.test(other.rows(transpose))))) {
        throw new BadFile(
            file,
            "%s %s; if it is not the data, name that with `array`"
                .formatted(other.title(), reason));
      }
    }
    if (fitting.isEmpty()) {
      throw new BadFile(
          file,
          "no numeric array has a row for each label; see `array` and `transpose`; it holds "
              + ArrayNames.listed(names.arrays()));
    }
    // A vector, such as one of trial numbers, is no likelier than any other array. Neither is a
    // single matrix, beside one that has a column for each label.
    List<Array> plausible =
        others.stream()
            .filter(array ->
                hasRows.test(array)
                    || vectors
                    || (fitting.size() == 1
                        && !(array.content() instanceof Array.Texts)
                        && array.isMatrix()
                        && fits.test(array.rows(!transpose))))
            .toList();
    if (plausible.size() > fitting.size()) {
      throw choice(plausible);
    }
    return fitting;
  }

  private BadFile choice(List<Array> arrays) {
    return new BadFile(file, "choose one data array with `array`, of " + ArrayNames.listed(arrays));
  }

  private List<Array> usualLabels() {
    return LABEL_NAMES.stream().flatMap(name -> names.find(name).stream()).distinct().toList();
  }

  private Array labelArray(ReadOptions options) {
    if (options.label().isPresent()) {
      return names.named(options.label().get(), "`label`");
    }
    List<Array> usual = usualLabels();
    List<Array> nested = names.nested(LABEL_NAMES);
    // A group named like the labels gives way only to an array of such a name within it.
    boolean within =
        usual.stream()
            .allMatch(group ->
                nested.stream().anyMatch(array -> array.name().startsWith(group.name() + "/")));
    List<Array> found = within ? nested : usual;
    if (found.isEmpty()) {
      throw new BadFile(
          file,
          "it has no array y or Y; name the labels with `label` or `labels`; it holds "
              + ArrayNames.listed(names.arrays()));
    }
    Array first = found.getFirst();
    if (found.stream().skip(1).anyMatch(other -> within || differs(first, other, options))) {
      throw new BadFile(
          file,
          "several arrays may be the labels; choose one with `label`, of "
              + ArrayNames.listed(found));
    }
    return first;
  }

  /** Whether another array may label the same rows, with other classes. */
  private boolean differs(Array first, Array other, ReadOptions options) {
    return other.size() == first.size()
        && (first.isMatrix() ? other.shape().equals(first.shape()) : !other.isMatrix())
        && (other.content() instanceof Array.Unusable
            || !read(first, options).groupsLike(read(other, options)));
  }

  private LabelArray read(Array array, ReadOptions options) {
    return new LabelArray(file, array, options.encoding().orElse(UTF_8));
  }
}
