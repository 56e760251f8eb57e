package percap.cli.figures;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import percap.capacity.Estimate;
import percap.cli.capacity.CapacityExperiment;
import percap.cli.output.Row;
import percap.cli.plot.Figure;
import percap.cli.study.Experiment;
import percap.cli.study.StudyRows;
import percap.ensemble.Arguments;
import percap.internal.study.Result;

/**
 * A figure that {@code reproduce} makes: what to measure, and how to show it.
 *
 * @param points experiments, as the options of a command
 * @param present takes the estimates, in order
 */
public record Exhibit<E>(
    String name,
    String title,
    List<Arguments> points,
    Experiment<E> experiment,
    Function<List<Result<E>>, Shown> present) {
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
        new CapacityExperiment(),
        results -> present.apply(results.stream().map(Result::estimate).toList()));
  }

  /** The flat rows of a figure's table. */
  static <E> List<Row> rows(
      Experiment<E> experiment, List<Arguments> points, List<Result<E>> results) {
    return IntStream.range(0, results.size())
        .mapToObj(k -> StudyRows.findings(experiment.view(), points.get(k), results.get(k)).flat())
        .toList();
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
