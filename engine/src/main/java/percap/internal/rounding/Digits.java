package percap.internal.rounding;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The digits that some values of one column use, in decimal and in binary. They show how the column
 * was stored, whatever type or text it has passed through since.
 */
final class Digits {
  /** From so many decimal digits on, a value is a double, and no rounded decimal. */
  static final int FULL = 16;

  /**
   * A value whose first 15 digits end in a multiple of this is that shorter decimal, but for the
   * last bits, which a hasty parser or a change of units has disturbed.
   */
  private static final int NEARLY_ROUND = 1000;

  /** A float tells apart all decimals of so many digits. */
  private static final int FLOAT_DIGITS = 6;

  /** So many different values tell a column's digits. */
  private static final int ENOUGH = 12;

  /** The powers of ten that doubles hold exactly. */
  private static final double[] TENS =
      IntStream.rangeClosed(0, 22).mapToDouble(k -> Double.parseDouble("1e" + k)).toArray();

  final Binary bfloat16 = new Binary(8);
  final Binary float16 = new Binary(11);
  final Binary float32 = new Binary(24);

  /** The most significant digits of a value, and the exponent of the lowest digit that any uses. */
  int digits;

  int lowestDigit = Integer.MAX_VALUE;
  boolean areIntegers = true;

  private final double[] seen = new double[ENOUGH];
  private int values;
  private double largest;
  private final boolean mayBeFloats;

  /** Null unless each value is the float nearest to a short decimal, as when text is loaded. */
  private @Nullable Digits decimals;

  Digits() {
    this(true);
  }

  private Digits(boolean mayBeFloats) {
    this.mayBeFloats = mayBeFloats;
  }

  /** How the values fit one binary format. */
  final class Binary {
    /** A fit is no coincidence if its chance is below 2 to the power of minus this. */
    private static final int SURPRISING = 16;

    private final int precision;

    /** Whether each value is a number of this format, as far as its digits go. */
    boolean fits = true;

    private int surprise;
    private int bits;
    private int lowestBit = Integer.MAX_VALUE;

    private Binary(int precision) {
      this.precision = precision;
    }

    /** Whether the values fit, and have too many digits for that to be chance. */
    boolean shows() {
      return fits && surprise >= SURPRISING;
    }

    /** Whether they fit, and some value needs every bit. */
    boolean isFilled() {
      return fits && bits == precision;
    }

    /** Whether small values have finer steps than large ones, unlike scaled integers. */
    boolean floats() {
      return largest >= Math.scalb(1.0, lowestBit + bits);
    }

    /** Whether so many values have coarser steps that scaled integers would not do so by chance. */
    boolean surelyFloats() {
      return coarse() >= SURPRISING / 2;
    }

    /** How many values have coarser steps than the finest that any value uses. */
    private long coarse() {
      double end = Math.scalb(1.0, lowestBit + precision);
      return Arrays.stream(seen, 0, values).filter(size -> size >= end).count();
    }

    private void add(double size, double lastDigit) {
      if (fits) {
        int step = Math.getExponent(size) + 1 - precision;
        double whole = Math.rint(Math.scalb(size, -step));
        fits = Math.abs(Math.scalb(whole, step) - size) <= lastDigit / 2 + 2 * Math.ulp(size);
        surprise += Math.max(0, step - Math.getExponent(lastDigit) - 1);
        int zeros = Long.numberOfTrailingZeros((long) whole);
        bits = Math.max(bits, precision - zeros);
        lowestBit = Math.min(lowestBit, step + zeros);
      }
    }
  }

  /**
   * Whether columns show a format together, where each has too few values or digits to show it by
   * itself. All must fit it, and neither short decimals nor scaled integers may explain that.
   */
  static boolean showTogether(List<Digits> columns, Function<Digits, Binary> format) {
    List<Binary> all = columns.stream().filter(column -> column.values > 0).map(format).toList();
    List<Binary> filled = all.stream().filter(Binary::isFilled).toList();
    // A column of a few values has no small ones beside large ones, but other columns have.
    boolean floats =
        all.stream().mapToLong(Binary::coarse).sum() >= Binary.SURPRISING / 2
            || (columns.stream().allMatch(column -> column.values < ENOUGH / 2)
                && filled.stream().map(binary -> binary.lowestBit).distinct().count() > 2);
    return floats
        && all.stream().allMatch(binary -> binary.fits)
        && 4 * filled.size() > all.size()
        && all.stream().mapToLong(binary -> binary.surprise).sum() >= 2 * Binary.SURPRISING;
  }

  /** The digits of the short decimals that the values are the nearest floats to, if they are. */
  Optional<Digits> beforeFloats() {
    return Optional.ofNullable(decimals).filter(_ -> values >= ENOUGH / 2);
  }

  boolean wantsMore() {
    return values < ENOUGH
        && (digits < FULL
            || float16.fits
            || decimals != null
            || (float32.fits && !float32.shows()));
  }

  /** Whether there are too many values for round numbers to be a coincidence. */
  boolean areMany() {
    return values >= ENOUGH;
  }

  /** Whether small values have finer steps than large ones, as {@code %g} and {@code %e} print. */
  boolean floatInDecimal() {
    return largest >= Math.pow(10, lowestDigit + digits);
  }

  void add(double value) {
    double size = Math.abs(value);
    for (int k = 0; k < values; k++) {
      if (seen[k] == size) {
        return;
      }
    }
    if (size >= Double.MIN_NORMAL) {
      seen[values++] = size;
      largest = Math.max(largest, size);
      areIntegers &= size == Math.rint(size);
      double lastDigit = addDecimal(size);
      bfloat16.add(size, lastDigit);
      float16.add(size, lastDigit);
      float32.add(size, lastDigit);
      if (values == 1 ? mayBeFloats : decimals != null) {
        addAsFloat(size);
      }
    }
  }

  private void addAsFloat(double size) {
    int place = (int) Math.floor(Math.log10(size)) - (FLOAT_DIGITS - 1);
    double ten = power(Math.abs(place));
    double decimal = place < 0 ? Math.rint(size * ten) / ten : Math.rint(size / ten) * ten;
    if ((float) decimal == size) {
      decimals = decimals == null ? new Digits(false) : decimals;
      decimals.add(decimal);
    } else {
      decimals = null;
    }
  }

  /**
   * Takes in the shortest decimal that gives this value, and returns the size of its last digit.
   */
  private double addDecimal(double size) {
    int place = (int) Math.floor(Math.log10(size)) - (FULL - 2);
    int length = FULL - 1;
    if (Math.abs(place) < TENS.length) {
      double ten = TENS[Math.abs(place)];
      double whole = Math.rint(place < 0 ? size * ten : size / ten);
      if ((place < 0 ? whole / ten : whole * ten) != size && (long) whole % NEARLY_ROUND != 0) {
        digits = FULL;
        return power(place - 1);
      }
      for (long rest = (long) whole; rest % 10 == 0; rest /= 10) {
        place++;
        length--;
      }
    } else {
      BigDecimal exact = BigDecimal.valueOf(size).stripTrailingZeros();
      BigDecimal near = exact.round(new MathContext(FULL - 1)).stripTrailingZeros();
      BigDecimal decimal = near.precision() < FULL - Math.log10(NEARLY_ROUND) ? near : exact;
      place = -decimal.scale();
      length = Math.min(FULL, decimal.precision());
    }
    digits = Math.max(digits, length);
    lowestDigit = Math.min(lowestDigit, place);
    return power(place);
  }

  /** Ten to this power. */
  static double power(int place) {
    return Math.abs(place) >= TENS.length
        ? Math.pow(10, place)
        : place < 0 ? 1 / TENS[-place] : TENS[place];
  }
}
