package percap.io.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import percap.io.BadFile;

/** The arrays of a binary file. It chooses which are data, and which holds the labels. */
record Container(Path file, String format, List<Array> arrays) {
  private static final List<String> LABEL_NAMES = List.of("y", "Y", "labels", "label");

  List<Supplier<Dataset>> datasets(ReadOptions options, Optional<Labels> given, boolean single) {
    if (options.header().isPresent() || options.decimal().isPresent()) {
      throw new BadFile(file, "--header and --decimal are for text, and this is " + format);
    }
    boolean byColumn =
        options
            .label()
            .map(label -> label.matches("\\d+") && find(label).isEmpty())
            .orElse(arrays.size() == 1);
    Optional<Array> labelArray =
        given.isPresent()
            ? usualLabels()
            : byColumn ? Optional.empty() : Optional.of(labelArray(options.label()));
    Optional<Labels> labels = given.or(() -> labelArray.map(array -> labels(array, array.title())));
    List<Array> chosen = data(options, labelArray, labels);
    if (single && chosen.size() > 1) {
      throw new BadFile(file, "choose one data array with --array, of " + listed(chosen));
    }
    return chosen.stream()
        .<Supplier<Dataset>>map(array -> {
          Grid grid = new Grid(file, array, options, labels);
          return () -> grid.read(format);
        })
        .toList();
  }

  /** The labels of a file that is only there to give them. */
  Labels labels(Optional<String> name) {
    Array array = arrays.size() == 1 && name.isEmpty() ? arrays.getFirst() : labelArray(name);
    return labels(array, (array.name().isEmpty() ? "" : array.title() + " of ") + file);
  }

  private List<Array> data(
      ReadOptions options, Optional<Array> labelArray, Optional<Labels> labels) {
    if (!options.arrays().isEmpty()) {
      return options.arrays().stream().map(name -> named(name, "--array")).toList();
    }
    List<Array> others =
        arrays.stream().filter(array -> labelArray.filter(array::equals).isEmpty()).toList();
    Optional<Array> usual = find("X").filter(others::contains);
    if (usual.isPresent() || others.size() == 1) {
      return List.of(usual.orElse(others.getFirst()));
    }
    List<Array> fitting =
        others.stream()
            .filter(array -> array.content() instanceof Array.Numbers && !array.shape().isEmpty())
            .filter(array -> labels.map(l -> l.fits(array.rows(options.transpose()))).orElse(true))
            .toList();
    if (fitting.isEmpty()) {
      throw new BadFile(
          file,
          "no numeric array has a row for each label; see --array and --transpose; it holds "
              + listed(arrays));
    }
    return fitting;
  }

  private Optional<Array> usualLabels() {
    return LABEL_NAMES.stream().flatMap(name -> find(name).stream()).findFirst();
  }

  /** The only array of such a name in any struct or group. */
  private Optional<Array> nestedLabels() {
    List<Array> found =
        arrays.stream()
            .filter(
                array -> LABEL_NAMES.stream().anyMatch(name -> array.name().endsWith("/" + name)))
            .toList();
    return found.size() == 1 ? Optional.of(found.getFirst()) : Optional.empty();
  }

  private Array labelArray(Optional<String> name) {
    return name.map(asked -> named(asked, "--label"))
        .or(this::usualLabels)
        .or(this::nestedLabels)
        .orElseThrow(() ->
            new BadFile(
                file,
                "it has no array y or Y; name the labels with --label or --labels; it holds "
                    + listed(arrays)));
  }

  private Optional<Array> find(String name) {
    return arrays.stream()
        .filter(array -> array.name().equals(name) || name.equals("/" + array.name()))
        .findFirst();
  }

  private Array named(String name, String option) {
    return find(name)
        .orElseThrow(() ->
            new BadFile(
                file,
                "%s is %s, but it holds %s"
                    .formatted(option, BadFile.quote(name), listed(arrays))));
  }

  private Labels labels(Array array, String source) {
    if (array.content() instanceof Array.Unusable(String reason)) {
      throw new BadFile(file, array.title() + " " + reason);
    }
    if (array.size() == 0 || array.shape().stream().filter(length -> length > 1).count() > 1) {
      throw new BadFile(
          file,
          "%s is %s, but labels must be a vector, with one number or name for each sample"
              .formatted(array.title(), array.dimensions()));
    }
    Limits.reserve(file, array.size(), 1, Double.BYTES);
    LongFunction<String> entries;
    if (array.content() instanceof Array.Numbers numbers) {
      LongToDoubleFunction values = numbers.load().get();
      entries = i -> Grid.label(values.applyAsDouble(i));
    } else {
      entries = ((Array.Texts) array.content()).load().get();
    }
    Labels.Builder builder = new Labels.Builder(file);
    for (long i = 0; i < array.size(); i++) {
      long row = i + 1;
      String label = entries.apply(i).strip();
      if (label.equals(Grid.label(Array.INEXACT))) {
        throw new BadFile(file, array.title() + ", row " + row + Grid.TOO_LARGE);
      }
      builder.add(label, () -> array.title() + ", row " + row + " is " + BadFile.quote(label));
    }
    return builder.build(source, false);
  }

  private static String listed(List<Array> arrays) {
    return arrays.isEmpty()
        ? "no arrays"
        : Dataset.listed(
            arrays.stream()
                .map(array ->
                    array.name() + (array.shape().isEmpty() ? "" : "(" + array.dimensions() + ")"))
                .toList());
  }
}
