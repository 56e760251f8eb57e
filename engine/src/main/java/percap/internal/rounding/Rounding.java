package percap.internal.rounding;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import percap.internal.packing.PackedRows;
import percap.internal.packing.Storage;

/**
 * How a column's values were rounded, and so how far each may be from the truth: {@code absolute},
 * plus {@code relative} times its own size, plus {@code ofSpread} times the column's spread.
 *
 * <p>Each allowance has room for the arithmetic that made the values. Sums in 16 bits are kept in
 * 32 and rounded once, so they need little. Sums in 32 and 64 bits are rounded at every term.
 */
public record Rounding(String name, double absolute, double relative, double ofSpread) {
  /** The share of a column's spread that arithmetic in doubles can resolve, with room to spare. */
  static final double RESOLUTION = 64 * 0x1p-52;

  static final Rounding EXACT = new Rounding("integers", 0, 0, RESOLUTION);

  private static final double FLOAT_EPSILON = 0x1p-23;

  /** The most multiples of the machine epsilon that a long sum is allowed. */
  private static final double ROOM = 16;

  private static final Rounding BFLOAT16 = new Rounding("bfloat16", 0, 0.75 * 0x1p-7, 0);
  private static final Rounding FLOAT16 = new Rounding("float16", 0x1p-25, 0.75 * 0x1p-10, 0);

  /** A decimal with fewer significant digits means just what it says. */
  private static final int FEWEST_ROUNDED_DIGITS = 5;

  /** A column that spans fewer steps of its last digit, as 100.25 to 100.28 does, is as written. */
  private static final int FEWEST_STEPS = 8;

  /** Sparse columns are searched for values in up to so many rows. */
  private static final int MOST_ROWS = 128;

  /** The same relative error for every value. */
  public static Rounding given(double tolerance) {
    return new Rounding("a relative error of " + tolerance, 0, tolerance, RESOLUTION);
  }

  /** Each column's rounding, as its values show it. */
  public static Rounding[] of(PackedRows samples) {
    List<Digits> columns = digits(samples);
    // Long sums come with many features; a few columns are taken nearly at their word.
    double room = Math.min(ROOM, Math.sqrt(columns.size()));
    Rounding floats = new Rounding("float32", 0, room * FLOAT_EPSILON, ROOM * FLOAT_EPSILON);
    Rounding doubles = new Rounding("float64", 0, room * 0x1p-52, RESOLUTION);
    Rounding[] shown = new Rounding[columns.size()];
    boolean coarser = Digits.showTogether(columns, column -> column.bfloat16);
    if (coarser || Digits.showTogether(columns, column -> column.float16)) {
      Arrays.fill(shown, coarser ? BFLOAT16 : FLOAT16);
      return shown;
    }
    Arrays.setAll(
        shown,
        j ->
            shown(
                columns.get(j),
                samples.columns.highest[j] - samples.columns.lowest[j],
                floats,
                doubles));
    Map<Rounding, Long> counts =
        Arrays.stream(shown)
            .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    counts.forEach((rounding, count) -> {
      // A column with small values or a narrow range hides a format that others plainly have.
      for (int j = 0; j < shown.length; j++) {
        if (count > shown.length / 8
            && (shown[j].equals(EXACT)
                || shown[j].equals(doubles)
                || shown[j].equals(floats)
                || rounding.isHalf())
            && rounding.fits(columns.get(j))) {
          shown[j] = rounding;
        }
      }
    });
    return shown;
  }

  private static List<Digits> digits(PackedRows samples) {
    Digits[] columns = new Digits[samples.dimension()];
    for (int j = 0; j < columns.length; j++) {
      columns[j] = new Digits();
      columns[j].add(samples.columns.lowest[j]);
      columns[j].add(samples.columns.highest[j]);
    }
    double[] row = new double[columns.length];
    boolean open = samples.storage() != Storage.BITS;
    int[] rows = samples.evenlySpaced(MOST_ROWS);
    for (int k = 0; k < rows.length && open; k++) {
      samples.row(rows[k], row);
      open = false;
      for (int j = 0; j < columns.length; j++) {
        if (columns[j].wantsMore() && samples.columns.spreads[j] > 0) {
          columns[j].add(row[j]);
          open = true;
        }
      }
    }
    return List.of(columns);
  }

  private static Rounding shown(Digits column, double range, Rounding floats, Rounding doubles) {
    Rounding written = column.areIntegers ? EXACT : doubles;
    if (column.digits < FEWEST_ROUNDED_DIGITS || (column.areIntegers && !column.areMany())) {
      return written;
    }
    if (column.float16.shows()) {
      // Few bits on one grid, as in pixels over 256, are scaled integers.
      Digits.Binary half = column.bfloat16.fits ? column.bfloat16 : column.float16;
      return half.isFilled() && half.surelyFloats()
          ? (half == column.bfloat16 ? BFLOAT16 : FLOAT16)
          : written;
    }
    boolean printed =
        column.digits < Digits.FULL && range >= FEWEST_STEPS * Digits.power(column.lowestDigit);
    if (column.areIntegers) {
      // Integers are rounded only if the large ones have coarser steps.
      return printed && column.floatInDecimal() && !column.float32.shows()
          ? printed(column, floats)
          : column.float32.isFilled() && column.float32.floats() ? floats : EXACT;
    }
    Digits loaded = column.beforeFloats().orElse(column);
    if (column.float32.shows()
        && loaded.digits >= FEWEST_ROUNDED_DIGITS
        && loaded.digits < column.digits
        && range >= FEWEST_STEPS * Digits.power(loaded.lowestDigit)) {
      return printed(loaded, floats.relative, floats.ofSpread);
    }
    Rounding source = column.float32.fits ? floats : doubles;
    return printed ? printed(column, source) : column.float32.shows() ? floats : doubles;
  }

  /** The rounding of printing, on top of that of the numbers that were printed. */
  private static Rounding printed(Digits column, Rounding source) {
    // Few digits fit a float whatever they were printed from.
    double relative = column.float32.fits && !column.float32.shows() ? 0 : source.relative;
    return printed(column, relative, source.ofSpread);
  }

  private static Rounding printed(Digits column, double relative, double ofSpread) {
    return column.floatInDecimal()
        ? new Rounding(
            column.digits + " digits",
            0,
            relative + 0.75 * Digits.power(1 - column.digits),
            ofSpread)
        : new Rounding(
            -column.lowestDigit + " decimals",
            Digits.power(column.lowestDigit) / 2,
            relative,
            ofSpread);
  }

  private boolean isHalf() {
    return equals(BFLOAT16) || equals(FLOAT16);
  }

  private boolean fits(Digits column) {
    Digits decimals = column.beforeFloats().orElse(column);
    return isHalf()
        ? (equals(BFLOAT16) ? column.bfloat16 : column.float16).isFilled()
        : !decimals.areIntegers
            && decimals.digits < Digits.FULL
            && absolute == Digits.power(decimals.lowestDigit) / 2;
  }

  /** How far a value may be from the truth, in a column with this spread. */
  double allowance(double value, double spread) {
    return absolute + relative * Math.abs(value) + ofSpread * spread;
  }
}
