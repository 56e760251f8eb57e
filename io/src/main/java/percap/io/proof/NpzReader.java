package percap.io.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongToDoubleFunction;
import percap.ensemble.BadParameter;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.ArrayNames;
import percap.io.array.Storage;
import percap.io.input.Input;
import percap.io.input.Limits;
import percap.io.numpy.Npz;

/** Reads single values and vectors from a .npz. Anything else is refused before it is loaded. */
final class NpzReader {
  /** An array is held as it is stored, as it is read, and twice by the proof that it is put in. */
  private static final int COPIES = 4;

  private final Path file;
  private final ArrayNames arrays;

  NpzReader(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadFile(file, "it is not an ordinary file");
    }
    this.file = file;
    arrays = Input.distrusted(file, () -> Npz.open(file, file, Storage.HEAP)).names();
  }

  boolean has(String name) {
    return arrays.find(name).isPresent();
  }

  int whole(String name, int least, int most) {
    double value = number(name);
    if (!(value >= least && value <= most) || value % 1 != 0) {
      throw new BadFile(
          file,
          "array '%s' is %s, where a whole number from %d to %d belongs"
              .formatted(name, BadParameter.show(value), least, most));
    }
    return (int) value;
  }

  double number(String name) {
    return single(name).numbers(file).load().get().applyAsDouble(0);
  }

  String text(String name) {
    Array array = single(name);
    return Input.guarded(file, () -> array.texts(file, UTF_8).apply(0));
  }

  double[] vector(String name, int longest) {
    Array array = array(name);
    Array.Numbers numbers = array.numbers(file);
    if (array.shape().size() != 1 || array.size() > longest) {
      throw new BadFile(file, array.title() + " is not a vector of up to " + longest + " numbers");
    }
    Limits.reserve(file, array.title(), (double) array.size() * Double.BYTES * COPIES);
    LongToDoubleFunction entries = numbers.load().get();
    double[] values = new double[(int) array.size()];
    Arrays.setAll(values, entries::applyAsDouble);
    return values;
  }

  private Array single(String name) {
    Array array = array(name);
    if (array.size() != 1) {
      throw new BadFile(file, array.title() + " is " + array.dimensions() + ", not a single value");
    }
    return array;
  }

  private Array array(String name) {
    return arrays.find(name).orElseThrow(() -> new BadFile(file, "it has no array '" + name + "'"));
  }
}
