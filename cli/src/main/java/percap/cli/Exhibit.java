package percap.cli;

import java.util.List;
import java.util.function.Function;
import percap.capacity.Estimate;
import percap.cli.plot.Figure;
import percap.ensemble.Arguments;

/**
 * A figure that {@code reproduce} makes: what to measure, and how to show it.
 *
 * @param points experiments, as the options of {@code capacity}
 * @param present takes their estimates, in order
 */
record Exhibit(
    String name, String title, List<Arguments> points, Function<List<Estimate>, Shown> present) {
  /**
   * A finished exhibit.
   *
   * @param deviation the largest from the reference, in standard errors
   */
  record Shown(Figure figure, String caption, double deviation) {}
}
