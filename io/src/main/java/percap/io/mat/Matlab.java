package percap.io.mat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.Dtype;
import percap.io.input.Input;
import percap.io.input.Limits;

/** What MATLAB's values mean, in whichever version of its files they are stored. */
public final class Matlab {
  static final Array.Unusable STRUCTS =
      new Array.Unusable("is an array of structs; save its matrices as variables of their own");

  private static final List<String> MATRIX_CLASSES =
      List.of("table", "timetable", "dataset", "gpuArray", "dlarray");

  private Matlab() {}

  public static Array object(String name, String type) {
    return Array.unusable(
        name,
        "is a MATLAB object of class %s, which is not read; convert it with double, cellstr or table2array"
            .formatted(BadFile.quote(type)),
        MATRIX_CLASSES.contains(type));
  }

  /** An array of characters has a word for each run along its last axis. */
  public static Array words(
      Path file, String name, List<Long> shape, Supplier<LongToDoubleFunction> codes) {
    List<Long> words = shape.subList(0, shape.size() - 1);
    long count = Array.product(words);
    Array.Texts content =
        new Array.Texts(_ -> {
          Limits.reserve(file, Array.title(name), 16.0 * (double) Array.product(shape));
          LongToDoubleFunction code = codes.get();
          return word ->
              Input.distrusted(
                  file,
                  () -> {
                    StringBuilder text = new StringBuilder();
                    for (long k = 0; k < shape.getLast(); k++) {
                      text.appendCodePoint((int) code.applyAsDouble(word + k * count));
                    }
                    return Dtype.unpadded(text);
                  });
        });
    return new Array(name, words, true, content);
  }

  /** A cell array can serve as labels, if each of its cells is one word or one number. */
  public static Array cells(String name, List<Long> shape, Supplier<List<String>> load) {
    Array.Texts content =
        new Array.Texts(
            "is a cell array",
            _ -> {
              List<String> texts = load.get();
              return i -> texts.get((int) i);
            });
    return new Array(name, shape, true, content);
  }

  /** The label in a cell of the named array. An empty cell has a missing one. */
  public static String label(Path file, String name, long index, Array cell) {
    if (cell.size() > 1 || cell.content() instanceof Array.Unusable) {
      throw new BadFile(
          file,
          "%s is a cell array, and its cell %d is neither one line of text nor one number"
              .formatted(Array.title(name), index + 1));
    }
    return cell.size() == 0 ? "" : cell.texts(file, UTF_8).apply(0);
  }
}
