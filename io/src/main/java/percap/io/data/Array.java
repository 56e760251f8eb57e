package percap.io.data;

import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import percap.io.BadFile;

/**
 * An array in a binary file, of which only the description has been read.
 *
 * @param name empty for the only array of a .npy file
 * @param fortran whether the first index runs fastest
 */
record Array(String name, List<Long> shape, boolean fortran, Content content) {
  /** What stands for an integer that a double cannot be trusted to hold. */
  static final double INEXACT = Double.MAX_VALUE;

  /** Loading gives the entries by their position in the file. */
  sealed interface Content {}

  /** {@code width} is the bytes that a loaded entry takes. */
  record Numbers(int width, Supplier<LongToDoubleFunction> load) implements Content {}

  record Texts(Supplier<LongFunction<String>> load) implements Content {}

  /** {@code reason} follows the array's name in a refusal. */
  record Unusable(String reason) implements Content {}

  static final Unusable COMPLEX =
      new Unusable("is complex; save its real and imaginary parts as features of their own");

  static double exact(long value) {
    return value > 1L << 53 || value < -(1L << 53) ? INEXACT : (double) value;
  }

  static double exactUnsigned(long value) {
    return value < 0 ? INEXACT : exact(value);
  }

  /** The number of entries, or Long.MAX_VALUE if there are more. */
  static long product(List<Long> shape) {
    return (long) shape.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
  }

  /** Its content, or a refusal if that is not numbers. */
  Numbers numbers(Path file) {
    return switch (content) {
      case Numbers numbers -> numbers;
      case Texts _ -> throw new BadFile(file, title() + " holds text, where numbers belong");
      case Unusable(String reason) -> throw new BadFile(file, title() + " " + reason);
    };
  }

  long size() {
    return product(shape);
  }

  /** The length of the axis of samples. */
  long rows(boolean transpose) {
    return shape.isEmpty() ? 1 : transpose ? shape.getLast() : shape.getFirst();
  }

  /** How far apart neighbours along an axis are stored. */
  long stride(int axis) {
    return product(fortran ? shape.subList(0, axis) : shape.subList(axis + 1, shape.size()));
  }

  String title() {
    return name.isEmpty() ? "the array" : "array " + BadFile.quote(name);
  }

  String dimensions() {
    return shape.stream().map(String::valueOf).collect(Collectors.joining("x"));
  }
}
