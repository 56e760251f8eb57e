package percap.io.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.columns.Guesses;
import percap.io.columns.Labels;
import percap.io.input.Limits;

/**
 * An array of three axes, one of which runs over instances. That is the first, or in MATLAB's files
 * perhaps the last. All instances share one list of classes.
 */
final class Stack {
  private static final int FIRST = 0;
  private static final int LAST = 2;

  /** An array of labels, in this file or another. */
  record LabelSource(Path file, Array array, String title) {}

  private final Path file;
  private final String format;
  private final Array array;
  private final Array.Numbers numbers;
  private final Optional<LabelSource> source;
  private final ReadOptions options;
  private final Supplier<LongToDoubleFunction> values;
  private final Supplier<Labels> labels;
  private final int axis;

  /** Without a {@code source}, the labels are a column of each instance. */
  Stack(Path file, String format, Array array, Optional<LabelSource> source, ReadOptions options) {
    this.file = file;
    this.format = format;
    this.array = array;
    this.source = source;
    this.options = options;
    numbers = array.numbers(file);
    if (array.size() == 0) {
      throw new BadFile(file, array.title() + " is empty");
    }
    values = remembered(numbers.load());
    List<Integer> axes = format.startsWith("MAT") ? List.of(FIRST, LAST) : List.of(FIRST);
    axis = source.map(given -> byShape(axes, given)).orElseGet(() -> byValues(axes));
    Limits.reserve(file, length(axis) * rows(axis), 1, Integer.BYTES);
    labels = remembered(this::readLabels);
  }

  /** Whether an array and its labels are to be read as a stack, and not as one set of images. */
  static boolean isStack(Array array, Array labels, boolean transpose) {
    return array.shape().size() == 3
        && (labels.isMatrix()
            || (array.shape().getFirst() == 1
                && labels.shape().size() > 1
                && labels.size() != array.rows(transpose)));
  }

  List<Supplier<Dataset>> instances() {
    return IntStream.range(0, (int) length(axis))
        .<Supplier<Dataset>>mapToObj(k -> () -> instance(k))
        .toList();
  }

  private Dataset instance(int k) {
    int rows = (int) rows(axis);
    Labels own = labels.get().part(k * rows, rows);
    String along = axis == FIRST ? "first" : "last";
    return grid(axis, k, source.map(_ -> own))
        .read("%s, along the %s axis of %s".formatted(format, along, array.dimensions()), own);
  }

  /** Whichever the order of the entries, those of one instance are evenly spaced. */
  private Grid grid(int along, int k, Optional<Labels> given) {
    long start = k * array.stride(along);
    long step = array.fortran() == (along == FIRST) ? length(along) : 1;
    LongToDoubleFunction all = values.get();
    Array instance =
        new Array(
            "",
            along == FIRST ? array.shape().subList(1, 3) : array.shape().subList(0, 2),
            array.fortran(),
            new Array.Numbers(numbers.type(), () -> i -> all.applyAsDouble(start + i * step)));
    return new Grid(Path.of(file + "[" + k + "]"), instance, options, given);
  }

  private Labels readLabels() {
    if (source.isEmpty()) {
      Labels.Builder builder = new Labels.Builder(file);
      for (int k = 0; k < length(axis); k++) {
        grid(axis, k, Optional.empty()).addLabels(builder);
      }
      return grid(axis, 0, Optional.empty()).labels(builder);
    }
    LabelSource given = source.get();
    long count = length(axis);
    long rows = rows(axis);
    boolean inOrder = given.array.fortran() == (axis == LAST);
    Labels all =
        new LabelArray(given.file, given.array, options.encoding().orElse(UTF_8))
            .labels(given.title, i -> inOrder ? i : i % rows * count + i / rows)
            .checked(options);
    if (count > Guesses.FEW_ROWS
        && all.classes.equals(List.of("0", "1"))
        && IntStream.range(0, (int) count)
            .allMatch(k -> IntStream.of(all.part(k * (int) rows, (int) rows).classOf).sum() == 1)) {
      throw new BadFile(file, given.title + " is one-hot; save its argmax");
    }
    return all;
  }

  /** The labels have the axes of the data, except that of the features, or 1 in its place. */
  private int byShape(List<Integer> axes, LabelSource given) {
    List<Long> shape = given.array.shape();
    List<Integer> fitting =
        axes.stream().filter(along -> fits(shape, along, options.transpose())).toList();
    if (fitting.size() == 1) {
      return fitting.getFirst();
    }
    String both =
        "%s is %s and %s is %s"
            .formatted(array.title(), array.dimensions(), given.title, given.array.dimensions());
    if (!fitting.isEmpty()) {
      throw new BadFile(
          file,
          both
              + ", so the instances may lie along the first axis or the last; give the labels three axes, with a length of 1 for that of the features");
    }
    boolean turned = axes.stream().anyMatch(along -> fits(shape, along, !options.transpose()));
    String turn =
        options.transpose()
            ? "; leave out `transpose`"
            : "; give `transpose` if each instance has a column for each sample";
    throw new BadFile(
        file,
        both
            + ", but a stack is [instance, row, feature] with labels [instance, row]"
            + (axes.contains(LAST) ? ", or [row, feature, instance] with [row, instance]" : "")
            + (turned ? turn : "; if the labels are one-hot, save their argmax"));
  }

  private boolean fits(List<Long> shape, int along, boolean transpose) {
    int features = (along == FIRST ? 1 : 0) + (transpose ? 0 : 1);
    IntStream axes = IntStream.range(0, 3).filter(k -> shape.size() == 3 || k != features);
    return shape.equals(axes.mapToObj(k -> k == features ? 1L : length(k)).toList());
  }

  /** An axis is ruled out if the first instance along it would have measurements for labels. */
  private int byValues(List<Integer> axes) {
    List<Integer> fitting =
        axes.size() == 1 ? axes : axes.stream().filter(this::hasClasses).toList();
    if (fitting.size() > 1) {
      throw new BadFile(
          file,
          "%s is %s, and its instances may lie along the first axis or the last; save the labels apart from X, as y"
              .formatted(array.title(), array.dimensions()));
    }
    return fitting.isEmpty() ? FIRST : fitting.getFirst();
  }

  private boolean hasClasses(int along) {
    return grid(along, 0, Optional.empty()).mayHaveLabels();
  }

  private long length(int along) {
    return array.shape().get(along);
  }

  private long rows(int along) {
    return length((along == FIRST ? 1 : 0) + (options.transpose() ? 1 : 0));
  }

  /** Loads once for all threads, and again only if the memory was needed for other files. */
  private static <T> Supplier<T> remembered(Supplier<T> load) {
    return new Supplier<>() {
      private SoftReference<T> kept = new SoftReference<>(null);

      @Override
      public synchronized T get() {
        T value = kept.get();
        if (value == null) {
          value = load.get();
          kept = new SoftReference<>(value);
        }
        return value;
      }
    };
  }
}
