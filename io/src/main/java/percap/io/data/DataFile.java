package percap.io.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import percap.io.BadFile;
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
    return open(file, options, true).getFirst().get();
  }

  /**
   * A data set for each data array of a container, read when it is asked for. Any other file gives
   * one; text is read at once, since it may be a pipe.
   */
  public static List<Supplier<Dataset>> list(Path file, ReadOptions options) {
    return open(file, options, false);
  }

  private static List<Supplier<Dataset>> open(Path file, ReadOptions options, boolean single) {
    if (file.toString().equals("-") && options.labels().equals(Optional.of(file))) {
      throw new BadFile("standard input cannot hold both the data and the --labels");
    }
    Optional<Labels> labels =
        options
            .labels()
            .map(second -> Input.read(second, options, input -> labels(input, options)));
    return Input.read(
        file,
        options,
        input -> {
          if (input.format != Input.Format.TEXT) {
            return container(input, options).datasets(options, labels, single);
          }
          if (!options.arrays().isEmpty()) {
            throw new BadFile(input.name, "it is text, which has no arrays for --array to choose");
          }
          TextFile text = text(input, options);
          Dataset dataset =
              options.separator().isEmpty() && Libsvm.isIn(text)
                  ? Libsvm.read(text, options, labels)
                  : new Table(text, options, false).dataset(labels);
          return List.<Supplier<Dataset>>of(() -> dataset);
        });
  }

  static TextFile text(Input input, ReadOptions options) {
    return new TextFile(input.name, input.stream, options.encoding().orElse(UTF_8));
  }

  private static Labels labels(Input input, ReadOptions options) throws IOException {
    return input.format == Input.Format.TEXT
        ? LabelList.read(text(input, options), options)
        : container(input, options).labels(options);
  }

  private static Container container(Input input, ReadOptions options) throws IOException {
    Path path = input.seekable();
    return switch (input.format) {
      case NPY -> Npy.open(input.name, path);
      case NPZ -> Npz.open(input.name, path);
      case MAT -> Mat.open(input.name, path, options);
      case HDF5 -> Hdf5.open(input.name, path);
      case TEXT -> throw new IllegalArgumentException("text holds no arrays");
    };
  }
}
