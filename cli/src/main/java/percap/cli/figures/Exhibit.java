package percap.cli.figures;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import percap.capacity.Capacity;
import percap.capacity.CapacityStudy;
import percap.capacity.Estimate;
import percap.cli.capacity.CapacityView;
import percap.cli.output.Row;
import percap.cli.plot.Figure;
import percap.ensemble.Arguments;
import percap.internal.study.Study;

/**
 * A figure that {@code reproduce} makes: what to measure, and how to show it.
 *
 * @param points experiments, as the options of a command
 * @param findings gives an estimate's row of the figure's table
 * @param present takes the estimates, in order
 */
public record Exhibit<E>(
    String name,
    String title,
    List<Arguments> points,
    Function<Arguments, Study<E>> study,
    BiFunction<Arguments, E, Row> findings,
    Function<List<E>, Shown> present) {
  /**
   * A finished exhibit.
   *
   * @param deviation the largest from the reference, in standard errors
   * @param inset the data of the figure's inset, if it has one
   */
  record Shown(Figure figure, String caption, double deviation, List<Row> inset) {
    Shown(Figure figure, String caption, double deviation) {
      this(figure, caption, deviation, List.of());
    }
  }

  static Exhibit<Estimate> ofCapacities(
      String name, String title, List<Arguments> points, Function<List<Estimate>, Shown> present) {
    return new Exhibit<>(
        name,
        title,
        points,
        point -> new CapacityStudy(Capacity.read(point)),
        (point, estimate) -> CapacityView.findings(point, estimate).put("notes", estimate.notes()),
        present);
  }

  /** Reads {@code ensemble --option value ...}. */
  public static Arguments options(String line, int instances, long seed) {
    String[] words = line.split(" ", -1);
    Map<String, String> values =
        new HashMap<>(Map.of("ensemble", words[0], "instances", "" + instances, "seed", "" + seed));
    for (int k = 1; k < words.length; k += 2) {
      values.put(words[k].substring(2), words[k + 1]);
    }
    return new Arguments(values);
  }
}
