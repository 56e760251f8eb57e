package percap.io.data;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.columns.Columns;
import percap.io.columns.Guesses;
import percap.io.columns.LabelledRows;
import percap.io.columns.Labels;
import percap.io.columns.Values;
import percap.io.input.Limits;
import percap.patterns.Samples;

/** An array as rows of samples, with its other axes flattened in C order. */
final class Grid {
  private final Path file;
  private final Array array;
  private final Array.Numbers numbers;
  private final ReadOptions options;
  private final Optional<Labels> given;
  private final int rows;
  private final int columns;

  /** Checks all that can be checked without reading the entries. */
  Grid(Path file, Array array, ReadOptions options, Optional<Labels> labels) {
    this.file = file;
    this.array = array;
    this.options = options;
    numbers = array.numbers(file);
    if (array.shape().isEmpty() || array.size() == 0) {
      throw refusal(array.size() == 0 ? "is empty" : "is a single number");
    }
    if (labels.isEmpty() && array.shape().size() != 2) {
      throw refusal("is " + array.dimensions() + ", so it has no label column; give `labels`");
    }
    long count = array.rows(options.transpose());
    Limits.reserve(file, count, array.size() / count, numbers.width());
    rows = (int) count;
    columns = (int) (array.size() / count);
    String turn =
        options.transpose()
            ? "; leave out `transpose`"
            : "; give `transpose` if its columns are the samples";
    given =
        labels.map(l ->
            l.fit(
                file, array.title(), count, l.fits(array.rows(!options.transpose())) ? turn : ""));
  }

  Dataset read(String format) {
    Entries entries = new Entries();
    return entries.dataset(
        format, given.map(l -> l.checked(options)).orElseGet(entries::ownLabels));
  }

  /** The same with labels that have been read and checked. */
  Dataset read(String format, Labels labels) {
    return new Entries().dataset(format, labels);
  }

  void addLabels(Labels.Builder builder) {
    new Entries().addLabels(builder);
  }

  /** Checks the labels that this grid and others of its shape have added. */
  Labels labels(Labels.Builder builder) {
    return new Entries().labels(builder);
  }

  /** Whether it has a label column, with values that are few enough to be classes. */
  boolean mayHaveLabels() {
    Entries entries;
    try {
      entries = new Entries();
    } catch (BadFile _) {
      return false;
    }
    return !Guesses.areTooMany(
        IntStream.range(0, rows)
            .mapToObj(row -> Array.label(entries.label(row)))
            .collect(Collectors.groupingBy(name -> name, Collectors.counting())));
  }

  /** The loaded entries, and the role of each column. */
  private final class Entries implements Guesses.Entries {
    private final Columns chosen = new Columns(file, List.of(), columns, options.transpose());
    private final int asked =
        chosen.choose(given.isPresent() ? Optional.empty() : options.label(), options);
    private final int label = given.isPresent() || asked >= 0 ? asked : chosen.last();
    private final int[] features = chosen.features(label);
    private final long step = array.stride(options.transpose() ? array.shape().size() - 1 : 0);
    private final long[] offsets = Arrays.stream(features).mapToLong(Grid.this::offset).toArray();
    private final long labelOffset = offset(Math.max(0, label));
    private final LongToDoubleFunction values = numbers.load().get();

    @Override
    public double get(int row, int j) {
      return checked(values.applyAsDouble(row * step + offsets[j]), row, features[j]);
    }

    double label(int row) {
      return values.applyAsDouble(row * step + labelOffset);
    }

    Labels ownLabels() {
      Labels.Builder builder = new Labels.Builder(file);
      addLabels(builder);
      return labels(builder);
    }

    void addLabels(Labels.Builder builder) {
      for (int row = 0; row < rows; row++) {
        builder.add(Array.label(checked(label(row), row, label)), array::title);
      }
    }

    Labels labels(Labels.Builder builder) {
      Labels labels = builder.build(chosen.title(label), false).checked(options);
      if (label != asked) {
        Guesses.requireClasses(
            file,
            labels,
            numbers.width() == Double.BYTES && Guesses.areDrawn(features.length, this));
      }
      return labels;
    }

    Dataset dataset(String format, Labels labels) {
      if (given.isEmpty()) {
        Guesses.requireNoIndex(chosen, features, rows, this);
      }
      Samples.Rows reader =
          (row, out) -> {
            for (int j = 0; j < offsets.length; j++) {
              out[j] = get(row, j);
            }
          };
      return new Dataset(
          new LabelledRows(
              array.name().isEmpty() ? file.toString() : file + ":" + array.name(),
              format + ", " + array.dimensions() + (options.transpose() ? ", transposed" : ""),
              features.length,
              reader,
              j -> chosen.title(features[j]),
              labels,
              List.of()),
          options);
    }
  }

  /** Where a column of the first row is stored. */
  private long offset(int column) {
    int axes = array.shape().size();
    int first = options.transpose() ? 0 : 1;
    long rest = column;
    long offset = 0;
    long stride = array.fortran() ? array.size() : 1;
    for (int axis = axes - 1; axis >= 0; axis--) {
      long length = array.shape().get(axis);
      stride /= array.fortran() ? length : 1;
      if (axis >= first && axis < first + axes - 1) {
        offset += rest % length * stride;
        rest /= length;
      }
      stride *= array.fortran() ? 1 : length;
    }
    return offset;
  }

  private double checked(double value, int row, int column) {
    if (Values.admits(value, options)) {
      return value;
    }
    boolean turned = options.transpose();
    String place =
        "%s, row %d, column %d"
            .formatted(array.title(), (turned ? column : row) + 1, (turned ? row : column) + 1);
    throw value == Array.INEXACT
        ? new BadFile(file, place + Array.TOO_LARGE)
        : Values.refusal(file, place + " is " + Array.show(value), value);
  }

  private BadFile refusal(String problem) {
    return new BadFile(file, array.title() + " " + problem);
  }
}
