package percap.cli.plot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * Points with error bars, or a line. Points that are not finite are left out.
 *
 * @param name for the legend; empty to stay out of it
 * @param colour series with the same number look alike
 */
public record Series(String name, Style style, int colour, List<Point> points) {
  /** The number of the colour black. */
  public static final int BLACK = 6;

  /** How a series is drawn. */
  public enum Style {
    MARKS,
    LINE,
    DASHES
  }

  /** {@code error} is one standard error, or 0. */
  public record Point(double x, double y, double error) {}

  public Series {
    points = points.stream().filter(point -> Double.isFinite(point.x + point.y)).toList();
  }

  /** A function, sampled most densely near the ends, where capacities have their cusps. */
  public static Series curve(
      String name,
      Style style,
      int colour,
      double from,
      double to,
      int steps,
      DoubleUnaryOperator function) {
    List<Point> points = new ArrayList<>();
    for (int step = 0; step <= steps; step++) {
      double share = (1 - Math.cos(Math.PI * step / steps)) / 2;
      double x = Math.clamp(from + (to - from) * share, from, to);
      points.add(new Point(x, function.applyAsDouble(x), 0));
    }
    return new Series(name, style, colour, points);
  }
}
