package percap.cli.data;

import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import percap.capacity.Brackets;
import percap.cli.options.Sweep;
import percap.cli.output.Measurements;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;
import percap.cli.study.View;
import percap.ensemble.Arguments;
import percap.internal.options.Options;
import percap.internal.study.Result;
import percap.internal.study.Study;
import percap.io.BadFile;
import percap.manifold.ManifoldEstimate;
import percap.statistics.Measured;

/** How {@code manifolds} shows an estimate. */
final class ManifoldView implements View<ManifoldEstimate> {
  /** The fact that says how the data's file was understood. */
  static final String READ = "read";

  @Override
  public Row findings(Row row, Result<ManifoldEstimate> result) {
    ManifoldEstimate estimate = result.estimate();
    Measured dimension = estimate.criticalDimension();
    row.values.remove("instances");
    return row.put("per_class", row.values.get("per_class"))
        .putRank(estimate.rank())
        .put("trials", estimate.trials())
        .putMain("alpha", estimate.capacity())
        .putMeasured("critical_dimension", dimension)
        .put("critical_dimension_ci95", new Row.Span(dimension.low(), dimension.high()))
        .put("undecided", estimate.undecided())
        .put("censored", estimate.censored())
        .put(READ, result.study().facts().get(READ).orElse(null))
        .put("notes", estimate.notes())
        .putBrackets(estimate.brackets());
  }

  @Override
  public List<String> columns(Study<ManifoldEstimate> first) {
    return List.of(
        "alpha",
        "stderr",
        "critical_dimension",
        "classes",
        "features",
        "rank",
        "trials",
        "censored",
        "name");
  }

  @Override
  public boolean isUndecided(ManifoldEstimate estimate) {
    return estimate.undecided() > 0 || Double.isNaN(estimate.alpha());
  }

  /** A line for each data set, and above a table the settings. */
  @Override
  public String heading(String name, Sweep sweep, List<Study<ManifoldEstimate>> studies) {
    Stream<String> read =
        studies.stream()
            .map(study ->
                study.facts().get(READ).orElse(String.valueOf(study.parameters().get("name"))))
            .distinct()
            .map(summary -> Text.labelled(READ, BadFile.printable(summary)));
    String settings =
        name + ": " + settings(studies.getFirst(), sweep.varied()) + "; classes per dimension";
    return Stream.concat(read, studies.size() > 1 ? Stream.of(settings) : Stream.empty())
        .collect(Collectors.joining(System.lineSeparator()));
  }

  @Override
  public void summarise(Result<ManifoldEstimate> result, Row row, PrintWriter out) {
    ManifoldEstimate estimate = result.estimate();
    line(
        out,
        "used",
        estimate.rows()
            + " rows"
            + estimate.rank().map(rank -> " of rank " + rank.value()).orElse("")
            + "; "
            + settings(result.study(), List.of()));
    line(
        out,
        "capacity",
        Double.isNaN(estimate.alpha())
            ? "unknown, below "
                + Text.digits(estimate.capacity().high(), 3)
                + " classes per dimension"
            : Measurements.measured(estimate.capacity(), " classes per dimension"));
    line(out, "critical n", Measurements.measured(estimate.criticalDimension(), " dimensions"));
    line(
        out,
        "trials",
        "%d: %d exact with proofs, %d censored, %d undecided"
            .formatted(
                estimate.trials(),
                estimate.brackets().exact(),
                estimate.censored(),
                estimate.undecided()));
  }

  /**
   * The curve of a single estimate, a series for each data set along a sweep, or each capacity in
   * the order given.
   */
  @Override
  public Figure figure(
      String ignored, Sweep sweep, List<Result<ManifoldEstimate>> results, List<Row> rows) {
    String settings = settings(results.getFirst().study(), sweep.varied());
    String label = "capacity α (classes per dimension)";
    List<String> names = rows.stream().map(row -> String.valueOf(row.values.get("name"))).toList();
    if (names.stream().distinct().count() == 1) {
      String title = names.getFirst() + ": " + settings;
      return results.size() == 1
          ? curve(title, results.getFirst().estimate())
          : SweepPlot.marksOnly(title, sweep, label, rows, "alpha", "stderr");
    }
    if (SweepPlot.of(sweep).isPresent()) {
      Sweep byName =
          new Sweep(
              sweep.points(), Stream.concat(Stream.of("name"), sweep.varied().stream()).toList());
      return SweepPlot.marksOnly("manifolds: " + settings, byName, label, rows, "alpha", "stderr");
    }
    List<Series> series = new ArrayList<>();
    for (int k = 0; k < results.size(); k++) {
      ManifoldEstimate estimate = results.get(k).estimate();
      Point point =
          new Point(
              k + 1, estimate.alpha(), Double.isNaN(estimate.stderr()) ? 0 : estimate.stderr());
      String swept = SweepPlot.label(sweep.points().get(k), sweep.varied());
      series.add(
          new Series(
              (k + 1) + ": " + names.get(k) + (swept.isEmpty() ? "" : ", " + swept),
              Style.MARKS,
              k,
              List.of(point)));
    }
    return new Figure("manifolds: " + settings, "data set", label, series);
  }

  private static String settings(Study<?> study, List<String> varied) {
    Arguments point = Arguments.of(study.parameters()).without(varied);
    StringJoiner settings = new StringJoiner(", ");
    settings.add(Options.SEED.find(point).map(seed -> "seed " + seed).orElse("several seeds"));
    Options.PER_CLASS
        .find(point)
        .ifPresent(most -> settings.add("at most " + most + " rows of each class"));
    if (Options.SHUFFLE_LABELS.read(point)) {
      settings.add("labels shuffled");
    }
    return settings.toString();
  }

  /** The share of trials that are proved separable, against the projections. */
  private static Figure curve(String title, ManifoldEstimate estimate) {
    Brackets brackets = estimate.brackets();
    int[] highs =
        IntStream.range(0, brackets.size())
            .flatMap(k -> brackets.high(k).stream())
            .sorted()
            .toArray();
    List<Point> points = new ArrayList<>();
    points.add(new Point(highs.length > 0 ? highs[0] - 1 : estimate.features(), 0, 0));
    for (int k = 0; k < highs.length; k++) {
      if (k + 1 == highs.length || highs[k + 1] > highs[k]) {
        double share = (k + 1.0) / brackets.size();
        points.add(new Point(highs[k], share, Math.sqrt(share * (1 - share) / brackets.size())));
      }
    }
    double critical = estimate.criticalDimension().value();
    List<Point> upright = List.of(new Point(critical, 0, 0), new Point(critical, 1, 0));
    return new Figure(
        title,
        "projections n",
        "P(separable)",
        List.of(
            new Series("measured", Style.MARKS, 0, points),
            new Series("critical n", Style.DASHES, 1, upright)));
  }
}
