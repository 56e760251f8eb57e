package percap.cli.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.study.Effort;
import percap.internal.study.Result;
import percap.internal.study.Study;
import percap.statistics.Percentiles;

/** What the results of all studies show alike: their parameters and their cost. */
public final class StudyRows {
  private StudyRows() {}

  /** What is the same in every run of the experiment. */
  public static <E> Row findings(View<E> view, Arguments point, Result<E> result) {
    return view.findings(parameters(point, result.study()), result);
  }

  /** The experiment that was really run at a point of a sweep. */
  static Row parameters(Arguments point, Study<?> study) {
    Row row = new Row().putOptions(study.parameters());
    return row.putMissing(point).putMissing(new Arguments(study.facts().options()));
  }

  /** Keeps for merge the ensemble's options that a description has in another form, such as c. */
  static void rememberOptions(Arguments point, Study<?> study) {
    Map<String, Object> described = study.parameters();
    for (Option<?> option : Catalogue.parameters()) {
      if (option.isNumeric() && option.isIn(point) && !described.containsKey(option.name())) {
        study.facts().addOption(option.name(), point.text(option.name()));
      }
    }
  }

  /** The numeric options, given at this point, that these results have rounded differently. */
  static <E> List<String> rounded(Arguments point, List<Result<E>> results) {
    return Stream.concat(Catalogue.parameters().stream(), Stream.of(Options.ALPHA))
        .filter(Option::isNumeric)
        .map(Option::name)
        .filter(option -> point.has(option) && differ(option, results))
        .toList();
  }

  /**
   * What all results share. A value that each N rounded in its own way is shown as it was asked.
   */
  static <E> String title(String name, Sweep sweep, List<Result<E>> results) {
    Map<String, Object> shared = new LinkedHashMap<>(results.getFirst().study().parameters());
    Arguments asked = sweep.points().getFirst();
    for (String option : rounded(asked, results)) {
      shared.put(option, BadParameter.show(asked.number(option)) + " before rounding");
    }
    // One that was not asked for, such as the overlap that follows from c, is left out if it
    // varies.
    shared.keySet().removeIf(option -> !asked.has(option) && differ(option, results));
    return Text.heading(name, shared, sweep.unsteady());
  }

  static Row putEffort(Row row, Effort effort) {
    return row.put("backend", effort.backend())
        .put("seconds", effort.seconds())
        .put("reused", effort.reused())
        .put("instance_seconds", row(effort.secondsEach()))
        .put("instance_iterations", row(effort.iterationsEach()));
  }

  static String time(Effort effort) {
    return Text.duration(effort.seconds())
        + " on "
        + effort.backend()
        + (effort.reused() > 0 ? ", with " + effort.reused() + " stored before" : "")
        + "; each "
        + spread(effort.secondsEach(), Text::duration);
  }

  public static String spread(Percentiles cost, DoubleFunction<String> show) {
    return "median "
        + show.apply(cost.p50())
        + ", 99% "
        + show.apply(cost.p99())
        + ", most "
        + show.apply(cost.max());
  }

  private static <E> boolean differ(String option, List<Result<E>> results) {
    return results.stream().map(it -> it.study().parameters().get(option)).distinct().count() > 1;
  }

  private static Row row(Percentiles cost) {
    return new Row()
        .put("mean", cost.mean())
        .put("p50", cost.p50())
        .put("p90", cost.p90())
        .put("p99", cost.p99())
        .put("max", cost.max());
  }
}
