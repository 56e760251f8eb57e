package percap.capacity;

import java.util.Arrays;
import java.util.OptionalInt;
import percap.internal.statistics.Crossing;
import percap.statistics.Measured;

/** What was proved of each instance, in order, counted in the ensemble's unit. */
public final class Brackets {
  private final int[] lows;
  private final int[] highs;

  /** Copies the arrays. A high end that was not found is {@link Integer#MAX_VALUE}. */
  public Brackets(int[] lows, int[] highs) {
    if (lows.length != highs.length) {
      throw new IllegalArgumentException(
          lows.length + " low ends but " + highs.length + " high ends");
    }
    this.lows = lows.clone();
    this.highs = highs.clone();
  }

  public int size() {
    return lows.length;
  }

  /** So many are proved separable. */
  public int low(int instance) {
    return lows[instance];
  }

  /** So many are proved not separable; empty if no such count was found. */
  public OptionalInt high(int instance) {
    int high = highs[instance];
    return high == Crossing.UNBOUNDED ? OptionalInt.empty() : OptionalInt.of(high);
  }

  /** The number of instances whose threshold is known exactly. */
  public int exact() {
    int exact = 0;
    for (int i = 0; i < lows.length; i++) {
      exact += highs[i] == lows[i] + 1 ? 1 : 0;
    }
    return exact;
  }

  /** The sample variance of the thresholds; NaN unless there are several and all are exact. */
  public double variance() {
    return exact() == size()
        ? Crossing.variance(Arrays.stream(highs).asDoubleStream().toArray())
        : Double.NaN;
  }

  /** The count where half are separable, whatever the thresholds are within their brackets. */
  public Measured crossing() {
    return Crossing.ofBrackets(lows, highs);
  }

  /** Half the distance between the crossings of all low ends and of all high ends. */
  double halfGap() {
    return (Crossing.of(highs).value()
            - Crossing.of(Arrays.stream(lows).map(low -> low + 1).toArray()).value())
        / 2;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Brackets that
        && Arrays.equals(lows, that.lows)
        && Arrays.equals(highs, that.highs);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(lows) + Arrays.hashCode(highs);
  }

  @Override
  public String toString() {
    return "Brackets[lows=" + Arrays.toString(lows) + ", highs=" + Arrays.toString(highs) + "]";
  }
}
