package percap.internal.numerics;

import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.apache.commons.numbers.rootfinder.BrentSolver;

/** Roots to full precision. */
public final class Roots {
  private static final BrentSolver BRENT = new BrentSolver(1e-16, 1e-18, 0);

  /** The secant method stops at a step this short, and takes none longer than the other. */
  private static final double SHORTEST_STEP = 1e-11;

  private static final double LONGEST_STEP = 4;

  private Roots() {}

  /** The root of an increasing function that has one. */
  public static double ofIncreasing(DoubleUnaryOperator function) {
    double low = -1;
    double high = 1;
    while (function.applyAsDouble(low) > 0) {
      low *= 4;
    }
    while (function.applyAsDouble(high) < 0) {
      high *= 4;
    }
    return between(function, low, high);
  }

  /**
   * The state at which an increasing residual vanishes, or else the one at {@code most}. This is
   * for costly states and a residual with a slope near 1: it needs no bracket, and about six
   * states.
   */
  public static <T> T bySecant(
      DoubleFunction<T> states, ToDoubleFunction<T> residual, double start, double most) {
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    double x = Math.min(start, most);
    double lastX = Double.NaN;
    double lastValue = Double.NaN;
    while (true) {
      T state = states.apply(x);
      double value = residual.applyAsDouble(state);
      if (Double.isNaN(value)) {
        throw new ArithmeticException("the residual is not a number at " + x);
      }
      low = value < 0 ? x : low;
      high = value < 0 ? high : x;
      double slope = (value - lastValue) / (x - lastX);
      double step = -value / (slope > 0 && Double.isFinite(slope) ? slope : 1);
      double next = Math.min(most, x + Math.clamp(step, -LONGEST_STEP, LONGEST_STEP));
      if (Math.abs(next - x) < SHORTEST_STEP || high - low < SHORTEST_STEP) {
        return state;
      }
      // Rounding can stall the secant; halving a known bracket cannot stall.
      boolean stalled = Math.abs(value) >= Math.abs(lastValue) / 2 && Double.isFinite(high - low);
      lastX = x;
      lastValue = value;
      x = stalled || next <= low || next >= high ? (low + high) / 2 : next;
    }
  }

  public static double between(DoubleUnaryOperator function, double low, double high) {
    return BRENT.findRoot(function, low, high);
  }
}
