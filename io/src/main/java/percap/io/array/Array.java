package percap.io.array;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import percap.io.BadFile;
import percap.io.input.Input;

/**
 * An array in a binary file, of which only the description has been read.
 *
 * @param name empty for the only array of a .npy file
 * @param shape empty for a single entry, and for what is unusable and has no known shape
 * @param fortran whether the first index runs fastest
 */
public record Array(String name, List<Long> shape, boolean fortran, Content content) {
  /** What stands for an integer that a double cannot be trusted to hold. */
  public static final double INEXACT = Double.MAX_VALUE;

  /** Follows the place of such an integer in a refusal. */
  public static final String TOO_LARGE =
      " is too large: integers must lie within +-2^53, to be held exactly";

  /** The NaN that stands for an entry which the file marks as missing. */
  public static final double FILL = Double.longBitsToDouble(0x7FF8_0000_0000_F111L);

  /** Loading gives the entries by their position in the file. */
  public sealed interface Content {}

  public record Numbers(Dtype type, Supplier<LongToDoubleFunction> load) implements Content {
    /** The bytes that a loaded entry takes. */
    public int width() {
      return type.width();
    }
  }

  /**
   * A missing entry is empty.
   *
   * @param what follows the array's name where numbers were wanted
   * @param load takes the charset of text that is stored as bytes
   */
  public record Texts(String what, Function<Charset, LongFunction<String>> load)
      implements Content {
    public Texts(Function<Charset, LongFunction<String>> load) {
      this("holds text", load);
    }
  }

  /**
   * Entries that cannot be read.
   *
   * @param reason follows the array's name in a refusal
   * @param shapeless whether it may be a matrix, although its shape is not known
   */
  public record Unusable(String reason, boolean shapeless) implements Content {
    public Unusable(String reason) {
      this(reason, false);
    }
  }

  public static final Unusable COMPLEX =
      new Unusable("is complex; save its real and imaginary parts as features of their own");

  /** Ends the description of an array that is sound but cannot be read. */
  public static final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unsupported(String reason) {
      super(reason);
    }
  }

  public static Array unusable(String name, String reason, boolean shapeless) {
    return new Array(name, List.of(), false, new Unusable(reason, shapeless));
  }

  /** An array whose description failed. That is no reason to refuse the others of its file. */
  public static Array failed(Path file, String name, Throwable failure) {
    if (failure instanceof Unsupported) {
      return unusable(name, String.valueOf(failure.getMessage()), true);
    }
    BadFile refusal = failure instanceof BadFile known ? known : Input.damaged(file, failure);
    return unusable(name, "cannot be read: " + refusal.problem(file), true);
  }

  /** An entry as a label. */
  public static String label(double value) {
    return Double.toString(value);
  }

  /** An entry, for a message. */
  public static String show(double value) {
    return isFill(value) ? "NaN (a fill value, which marks it as missing)" : Double.toString(value);
  }

  private static boolean isFill(double value) {
    return Double.doubleToRawLongBits(value) == Double.doubleToRawLongBits(FILL);
  }

  static double exact(long value) {
    return value > 1L << 53 || value < -(1L << 53) ? INEXACT : (double) value;
  }

  static double exactUnsigned(long value) {
    return value < 0 ? INEXACT : exact(value);
  }

  /** The number of entries, or Long.MAX_VALUE if there are more. */
  public static long product(List<Long> shape) {
    return (long) shape.stream().mapToDouble(Long::doubleValue).reduce(1, (a, b) -> a * b);
  }

  /** Its content, or a refusal if that is not numbers. */
  public Numbers numbers(Path file) {
    return switch (content) {
      case Numbers numbers -> numbers;
      case Texts texts ->
          throw new BadFile(file, title() + " " + texts.what + ", where numbers belong");
      case Unusable(String reason, _) -> throw new BadFile(file, title() + " " + reason);
    };
  }

  /** Loads its entries as labels, or refuses it. */
  public LongFunction<String> texts(Path file, Charset charset) {
    if (content instanceof Texts texts) {
      return texts.load.apply(charset);
    }
    LongToDoubleFunction values = numbers(file).load.get();
    return i -> {
      double value = values.applyAsDouble(i);
      return isFill(value) ? "" : label(value);
    };
  }

  public long size() {
    return product(shape);
  }

  /** The length of the axis of samples. */
  public long rows(boolean transpose) {
    return shape.isEmpty() ? 1 : transpose ? shape.getLast() : shape.getFirst();
  }

  /** How far apart neighbours along an axis are stored. */
  public long stride(int axis) {
    return product(fortran ? shape.subList(0, axis) : shape.subList(axis + 1, shape.size()));
  }

  /** Whether it is longer than 1 along at least two axes. */
  public boolean isMatrix() {
    return shape.stream().filter(length -> length > 1).count() > 1;
  }

  public String title() {
    return title(name);
  }

  public static String title(String name) {
    return name.isEmpty() ? "the array" : "array " + BadFile.quote(name);
  }

  public String dimensions() {
    return shape.stream().map(String::valueOf).collect(Collectors.joining("x"));
  }
}
