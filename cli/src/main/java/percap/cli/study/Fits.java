package percap.cli.study;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import percap.capacity.Extrapolation;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Options;
import percap.internal.study.Result;
import percap.statistics.Line;
import percap.statistics.Measured;
import percap.theory.Prediction;

/** The rows and the figure of {@code --extrapolate}: a fit after each series of sizes. */
public final class Fits<E> {
  private static final List<String> KEYS =
      List.of("slope", "slope_stderr", "chi_square", "degrees_of_freedom");
  private static final int STEPS = 24;

  private final View.Limits<E> limits;
  private final Sweep sweep;

  /** The first point of each series, by the point after its last. */
  private final NavigableMap<Integer, Integer> starts = new TreeMap<>();

  /** N changes fastest in a sweep, so a series is a run of points that differ in nothing else. */
  Fits(View.Limits<E> limits, Experiment.Schedule<E> schedule) {
    this.limits = limits;
    sweep = schedule.sweep();
    if (schedule.studies().stream().anyMatch(study -> study.mostInstances() < 2)) {
      throw new BadParameter("extrapolate", "needs standard errors, so at least 2 instances");
    }
    Set<Integer> sizes = new HashSet<>();
    int start = 0;
    for (int k = 0; k < sweep.points().size(); k++) {
      boolean last = k + 1 == sweep.points().size() || !label(k + 1).equals(label(k));
      String where = label(k).isEmpty() ? "" : " at " + label(k);
      if (!sizes.add(size(k))) {
        throw new BadParameter(
            "extrapolate",
            "needs two or more different values of N, each once, but %d is there twice%s"
                .formatted(size(k), where));
      }
      if (last && sizes.size() < 2) {
        throw new BadParameter(
            "extrapolate",
            "needs two or more different values of N%s, but there is only %d"
                .formatted(where, size(k)));
      }
      if (last) {
        starts.put(k + 1, start);
        start = k + 1;
        sizes.clear();
      }
    }
  }

  /** An estimate's row, with the keys that only a fit's row fills. */
  static Row blank(Row row) {
    KEYS.forEach(key -> row.put(key, null));
    return row.put("extrapolated", false);
  }

  /** The row of the series that the last of these results ends, if it ends one. */
  Optional<Row> completedBy(List<Result<E>> results, List<Row> rows) {
    int end = results.size();
    return Optional.ofNullable(starts.get(end))
        .map(start ->
            row(
                sweep.points().get(end - 1),
                results.subList(start, end),
                rows.subList(start, end)));
  }

  static void summarise(Row fit, PrintWriter out) {
    if (Double.isFinite(fit.number("slope"))) {
      Text.line(
          out,
          "fit",
          "limit + b/N with b = %s +- %s; chi-square %s for %s degrees of freedom"
              .formatted(
                  Text.digits(fit.number("slope"), 3),
                  Text.digits(fit.number("slope_stderr"), 2),
                  Text.decimals(fit.number("chi_square"), 2),
                  fit.values.get("degrees_of_freedom")));
    }
  }

  /** Measurements against 1/N, with each series' fit and its theory. */
  Figure figure(String title, List<Result<E>> results) {
    List<Series> all = new ArrayList<>();
    int colour = 0;
    for (Map.Entry<Integer, Integer> series : starts.entrySet()) {
      List<Point> marks = new ArrayList<>();
      for (int k = series.getValue(); k < series.getKey(); k++) {
        Measured value = limits.value(results.get(k).estimate());
        marks.add(new Point(1.0 / size(k), value.value(), value.stderr()));
      }
      Extrapolation fit =
          limits.fit(estimates(results.subList(series.getValue(), series.getKey())));
      all.addAll(series(label(series.getValue()), colour++, marks, fit));
    }
    return new Figure(title, "1/N", limits.label(results.getFirst().estimate()), all);
  }

  /** Marks, with the limit at 0; the fit; and the theory. Without a name, the legend lists each. */
  public static List<Series> series(String name, int colour, List<Point> marks, Extrapolation fit) {
    double to = marks.stream().mapToDouble(Point::x).max().orElseThrow();
    List<Point> intercept = List.of(new Point(0, fit.limit().value(), fit.limit().stderr()));
    double theory = fit.theory().map(Prediction::value).orElse(Double.NaN);
    boolean alone = name.isEmpty();
    return List.of(
        new Series(alone ? "measured" : name, Style.MARKS, colour, marks),
        new Series(
            alone ? "fitted limit" : "", Style.MARKS, alone ? Series.BLACK : colour, intercept),
        Series.curve(
            alone ? "fit" : colour == 0 ? "dashes: fit to the limit" : "",
            Style.DASHES,
            colour,
            0,
            to,
            STEPS,
            fit.curve()::at),
        Series.curve(
            alone ? "theory" : colour == 0 ? "lines: theory" : "",
            Style.LINE,
            colour,
            0,
            to,
            1,
            _ -> theory));
  }

  private Row row(Arguments point, List<Result<E>> series, List<Row> rows) {
    Row row = StudyRows.parameters(point, series.getLast().study()).put("n", null);
    row.values.replace("resolution", null);
    StudyRows.rounded(point, series)
        .forEach(option -> row.put(Row.key(option), point.number(option)));
    row.put("instances", total(rows, "instances"));
    limits.put(row, estimates(series));
    Line fit = limits.fit(estimates(series)).fit();
    return row.put("undecided", total(rows, "undecided"))
        .put("backend", series.getLast().effort().backend())
        .put("seconds", series.stream().mapToDouble(result -> result.effort().seconds()).sum())
        .put("slope", fit.slope().value())
        .put("slope_stderr", fit.slope().stderr())
        .put("chi_square", fit.chiSquare())
        .put("degrees_of_freedom", fit.freedom())
        .put("extrapolated", true);
  }

  private static long total(List<Row> rows, String key) {
    return rows.stream().mapToLong(row -> (long) row.number(key)).sum();
  }

  private List<E> estimates(List<Result<E>> series) {
    return series.stream().map(Result::estimate).toList();
  }

  private int size(int point) {
    return Options.N.read(sweep.points().get(point));
  }

  private String label(int point) {
    return SweepPlot.label(sweep.points().get(point), sweep.variedBut(Options.N.name()));
  }
}
