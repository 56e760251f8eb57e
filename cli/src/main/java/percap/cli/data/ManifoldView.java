package percap.cli.data;

import static percap.cli.output.Text.line;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import percap.capacity.Brackets;
import percap.capacity.Capacity;
import percap.cli.Main;
import percap.cli.capacity.CapacityView;
import percap.cli.options.Invocation;
import percap.cli.options.RankOption;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.cli.plot.Figure;
import percap.cli.plot.PlotFile;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.ensemble.Arguments;
import percap.io.data.Dataset;
import percap.manifold.ManifoldEstimate;
import percap.statistics.Measured;

/** Writes a run of {@code manifolds} as its estimates come in. */
final class ManifoldView implements Consumer<ManifoldEstimate> {
  private static final List<String> COLUMNS =
      List.of(
          "alpha",
          "stderr",
          "critical_dimension",
          "classes",
          "features",
          "rank",
          "trials",
          "censored",
          "name");

  private record Source(String name, String summary, List<String> notes) {}

  private final Arguments given;
  private final PrintWriter out;
  private final Optional<PlotFile> plot;
  private final Consumer<Row> output;
  private final List<Source> sources = new ArrayList<>();
  private final List<ManifoldEstimate> estimates = new ArrayList<>();

  ManifoldView(Invocation invocation) throws IOException {
    given = invocation.given;
    out = invocation.out;
    plot = PlotFile.of(invocation);
    output = Output.to(invocation, this::readable);
  }

  /** Announces the data of the next estimate. */
  void expect(Dataset data) {
    sources.add(new Source(data.name(), data.summary(), data.notes()));
  }

  @Override
  public void accept(ManifoldEstimate estimate) {
    Source source = sources.get(estimates.size());
    estimates.add(estimate);
    Measured dimension = estimate.criticalDimension();
    Row row =
        new Row()
            .put("name", source.name)
            .put("rows", estimate.rows())
            .put("features", estimate.features())
            .put("rank", RankOption.value(estimate.rank()))
            .put("classes", estimate.classes())
            .put(
                "per_class",
                given.has("per-class") ? (Object) (long) given.number("per-class") : null)
            .put("shuffle_labels", given.has("shuffle-labels"))
            .put("seed", given.seed(Capacity.DEFAULT_SEED))
            .put("trials", estimate.trials());
    output.accept(
        CapacityView.putEffort(
                CapacityView.putCapacity(row, estimate.capacity())
                    .put("critical_dimension", dimension.value())
                    .put("critical_dimension_stderr", dimension.stderr())
                    .put("critical_dimension_ci95", new Row.Span(dimension.low(), dimension.high()))
                    .put("undecided", estimate.undecided())
                    .put("censored", estimate.censored()),
                estimate.effort())
            .put("read", source.summary)
            .put("notes", Stream.concat(source.notes.stream(), estimate.notes().stream()).toList())
            .put("brackets", CapacityView.pairs(estimate.brackets())));
  }

  /** Once all estimates are in: draws any plot, and returns the exit status. */
  int finish() throws IOException {
    if (plot.isPresent()) {
      plot.get().draw(estimates.size() == 1 ? curve(estimates.getFirst()) : series());
    }
    return estimates.stream().anyMatch(it -> it.undecided() > 0 || Double.isNaN(it.alpha()))
        ? Main.UNDECIDED
        : Main.ANSWERED;
  }

  private Consumer<Row> readable() {
    String heading = "manifolds: " + settings() + "; classes per dimension";
    TextTable table = new TextTable(out, heading, List.of(), COLUMNS);
    return row -> {
      if (sources.size() == 1) {
        summarise(estimates.getLast(), row);
        return;
      }
      for (int k = 0; estimates.size() == 1 && k < sources.size(); k++) {
        line(out, "read", sources.get(k).summary);
      }
      table.accept(row);
    };
  }

  private void summarise(ManifoldEstimate estimate, Row row) {
    line(out, "read", sources.getFirst().summary);
    line(
        out,
        "used",
        estimate.rows()
            + " rows"
            + estimate.rank().map(rank -> " of rank " + rank.value()).orElse("")
            + "; "
            + settings());
    line(
        out,
        "capacity",
        Double.isNaN(estimate.alpha())
            ? "unknown, below "
                + Text.digits(estimate.capacity().high(), 3)
                + " classes per dimension"
            : CapacityView.measured(estimate.capacity(), " classes per dimension"));
    line(out, "critical n", CapacityView.measured(estimate.criticalDimension(), " dimensions"));
    line(
        out,
        "trials",
        "%d: %d exact with proofs, %d censored, %d undecided"
            .formatted(
                estimate.trials(),
                estimate.brackets().exact(),
                estimate.censored(),
                estimate.undecided()));
    line(out, "time", CapacityView.time(estimate.effort()));
    Text.notes(out, row.notes());
  }

  private String settings() {
    return "seed "
        + given.seed(Capacity.DEFAULT_SEED)
        + (given.has("per-class")
            ? ", at most " + given.text("per-class") + " rows of each class"
            : "")
        + (given.has("shuffle-labels") ? ", labels shuffled" : "");
  }

  /** The share of trials that are proved separable, against the projections. */
  private Figure curve(ManifoldEstimate estimate) {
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
        sources.getFirst().name + ": " + settings(),
        "projections n",
        "P(separable)",
        List.of(
            new Series("measured", Style.MARKS, 0, points),
            new Series("critical n", Style.DASHES, 1, upright)));
  }

  /** Each capacity, in the order given. */
  private Figure series() {
    List<Series> series = new ArrayList<>();
    for (int k = 0; k < estimates.size(); k++) {
      ManifoldEstimate estimate = estimates.get(k);
      Point point =
          new Point(
              k + 1, estimate.alpha(), Double.isNaN(estimate.stderr()) ? 0 : estimate.stderr());
      series.add(new Series((k + 1) + ": " + sources.get(k).name, Style.MARKS, k, List.of(point)));
    }
    return new Figure(
        "manifolds: " + settings(), "data set", "capacity α (classes per dimension)", series);
  }
}
