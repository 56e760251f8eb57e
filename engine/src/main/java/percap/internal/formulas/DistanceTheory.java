package percap.internal.formulas;

import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import percap.internal.numerics.Roots;
import percap.internal.replica.PairCapacity;

/** The inverses of Borra 32, at any kappa. Loads are in pairs per input, and above 0. */
public final class DistanceTheory {
  /** An interval of a parameter. */
  public record Range(double low, double high) {}

  private DistanceTheory() {}

  /** The shares of discordant pairs with which the load can be stored, if there are any. */
  public static Optional<Range> outputRange(double dIn, double load, double kappa) {
    // The reciprocal capacity is linear in the share.
    double concordant = 2 / PairCapacity.of(1 - 2 * dIn, kappa);
    double discordant = 2 / PairCapacity.of(2 * dIn - 1, kappa);
    double easier = Math.min(concordant, discordant);
    double harder = Math.max(concordant, discordant);
    if (easier > 1 / load) {
      return Optional.empty();
    }
    double most = harder <= 1 / load ? 1 : (1 / load - easier) / (harder - easier);
    return Optional.of(concordant <= discordant ? new Range(0, most) : new Range(1 - most, 1));
  }

  /**
   * The input distances at which the load can be stored, if there are any. An end of 0 or 1 stands
   * for the limit there, since the capacity itself may jump to 0.
   */
  public static Optional<Range> inputRange(double dOut, double load, double kappa) {
    // In the angle between partners, the capacity is smooth and has a single peak.
    DoubleUnaryOperator surplus =
        angle -> {
          double overlap = Math.cos(Math.PI * angle);
          double[] overlaps = {overlap, -overlap};
          return PairCapacity.limit(overlaps, new double[] {1 - dOut, dOut}, kappa) / 2 - load;
        };
    double left = 0;
    double right = 1;
    while (right - left > 1e-12) {
      double third = (right - left) / 3;
      if (surplus.applyAsDouble(left + third) < surplus.applyAsDouble(right - third)) {
        left += third;
      } else {
        right -= third;
      }
    }
    if (surplus.applyAsDouble(left) < -1e-15) {
      return Optional.empty();
    }
    return Optional.of(new Range(edge(surplus, left, 0), edge(surplus, left, 1)));
  }

  /** The distance at which the surplus runs out, on the way from the peak to one end. */
  private static double edge(DoubleUnaryOperator surplus, double peak, double end) {
    if (surplus.applyAsDouble(end) >= -1e-15) {
      return end;
    }
    double angle =
        surplus.applyAsDouble(peak) <= 0
            ? peak
            : Roots.between(surplus, Math.min(peak, end), Math.max(peak, end));
    return Math.pow(Math.sin(Math.PI * angle / 2), 2);
  }
}
