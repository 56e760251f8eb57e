package percap.theory;

import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.rootfinder.BrentSolver;

/** Roots to full precision. */
final class Roots {
  private static final BrentSolver BRENT = new BrentSolver(1e-16, 1e-18, 0);

  private Roots() {}

  /** The root of an increasing function that has one. */
  static double ofIncreasing(DoubleUnaryOperator function) {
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

  static double between(DoubleUnaryOperator function, double low, double high) {
    return BRENT.findRoot(function, low, high);
  }
}
