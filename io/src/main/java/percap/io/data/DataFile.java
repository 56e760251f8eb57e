package percap.io.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import percap.io.BadFile;
import percap.io.array.Storage;
import percap.io.columns.LabelledRows;
import percap.io.columns.Labels;
import percap.io.hdf5.Hdf5;
import percap.io.input.Input;
import percap.io.input.Input.Origin;
import percap.io.mat.Mat;
import percap.io.numpy.Npy;
import percap.io.numpy.Npz;
import percap.io.table.LabelList;
import percap.io.table.Libsvm;
import percap.io.table.Table;
import percap.io.text.TextFile;

/**
 * Reads labelled samples from tables, ARFF, libsvm, .npy, .npz, MAT and HDF5 files, gzipped or not.
 * The content decides the format, and the path "-" is standard input. What cannot be read without a
 * guess is refused with a {@link BadFile}.
 */
public final class DataFile {
  private DataFile() {}

  /** The one data set of a file. */
  public static Dataset read(Path file, ReadOptions options) {
    return open(Origin.of(file), labelFile(file, options), options, true).getFirst().get();
  }

  /**
   * A data set for each data array of a container, read when it is asked for. Any other file gives
   * one; text is read at once, since it may be a pipe.
   */
  public static List<Supplier<Dataset>> list(Path file, ReadOptions options) {
    return open(Origin.of(file), labelFile(file, options), options, false);
  }

  /**
   * A data set for each instance of a stack, which is an array of three axes with labels for each
   * of its matrices. Any other file gives the one data set of {@link #read}. Each is read when it
   * is asked for, which may be from any thread, in any order, and more than once.
   */
  public static List<Supplier<Dataset>> instances(Path file, ReadOptions options) {
    Optional<Origin> labels =
        labelFile(file, options).map(second -> Input.read(second, options.encoding(), Input::kept));
    return Input.read(
        Origin.of(file),
        options.encoding(),
        input -> {
          Origin data = input.kept();
          Optional<Stack> stack =
              input.format == Input.Format.TEXT
                  ? Optional.empty()
                  : Input.read(data, options.encoding(), again -> stack(again, labels, options));
          return stack
              .map(Stack::instances)
              .orElseGet(() -> List.of(() -> open(data, labels, options, true).getFirst().get()));
        });
  }

  private static Optional<Stack> stack(Input input, Optional<Origin> labels, ReadOptions options)
      throws IOException {
    Container container = container(input, options, Storage.MAPPED);
    if (!container.mayHoldStack()) {
      return Optional.empty();
    }
    Optional<Stack.LabelSource> given =
        labels.flatMap(origin ->
            Input.read(origin, options.encoding(), second -> labelArray(second, options)));
    return given.isPresent() == labels.isPresent()
        ? container.stack(options, given)
        : Optional.empty();
  }

  /** Empty for text that is no matrix. */
  private static Optional<Stack.LabelSource> labelArray(Input input, ReadOptions options)
      throws IOException {
    return input.format == Input.Format.TEXT
        ? LabelList.matrix(input.text(), options)
            .map(array -> new Stack.LabelSource(input.name, array, input.name.toString()))
        : Optional.of(container(input, options, Storage.HEAP).labelSource(options));
  }

  private static Optional<Origin> labelFile(Path file, ReadOptions options) {
    if (file.toString().equals("-") && options.labels().equals(Optional.of(file))) {
      throw new BadFile("standard input cannot hold both the data and the `labels`");
    }
    return options.labels().map(Origin::of);
  }

  private static List<Supplier<Dataset>> open(
      Origin file, Optional<Origin> labelFile, ReadOptions options, boolean single) {
    Optional<Labels> labels =
        labelFile.map(
            second -> Input.read(second, options.encoding(), input -> labels(input, options)));
    return Input.read(
        file,
        options.encoding(),
        input -> {
          if (input.format != Input.Format.TEXT) {
            return container(input, options, Storage.HEAP).datasets(options, labels, single);
          }
          if (!options.arrays().isEmpty()) {
            throw new BadFile(input.name, "it is text, which has no arrays for `array` to choose");
          }
          TextFile text = input.text();
          LabelledRows rows =
              options.separator().isEmpty() && Libsvm.isIn(text)
                  ? Libsvm.read(text, options, labels)
                  : new Table(text, options, false).labelled(labels);
          Dataset dataset = new Dataset(rows, options);
          return List.<Supplier<Dataset>>of(() -> dataset);
        });
  }

  private static Labels labels(Input input, ReadOptions options) throws IOException {
    return input.format == Input.Format.TEXT
        ? LabelList.read(input.text(), options)
        : container(input, options, Storage.HEAP).labels(options);
  }

  private static Container container(Input input, ReadOptions options, Storage storage)
      throws IOException {
    Path path = input.seekable();
    return new Container(
        switch (input.format) {
          case NPY -> Npy.open(input.name, path, storage);
          case NPZ -> Npz.open(input.name, path, storage);
          case MAT ->
              Mat.open(input.name, path, names -> Container.isSettled(names, options), storage);
          case HDF5 -> Hdf5.open(input.name, path, storage);
          case TEXT -> throw new IllegalArgumentException("text holds no arrays");
        });
  }
}
