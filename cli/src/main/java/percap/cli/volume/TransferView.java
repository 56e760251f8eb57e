package percap.cli.volume;

import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import percap.capacity.Extrapolation;
import percap.cli.options.Sweep;
import percap.cli.output.Measurements;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;
import percap.cli.study.View;
import percap.internal.study.Result;
import percap.internal.study.Study;
import percap.io.input.Limits;
import percap.statistics.Measured;
import percap.volume.TransferEstimate;
import percap.volume.TransferForecast;

/** How {@code transfer} shows a prediction, and any measurement beside it. */
final class TransferView implements View<TransferEstimate>, View.Limits<TransferEstimate> {
  private static final String GIBBS = "d_out_gibbs";
  private static final String MAX_MARGIN = "d_out_max_margin";

  private static final String LABEL = "output distance D_out";
  private static final List<String> COLUMNS =
      List.of(
          GIBBS,
          "measured_" + GIBBS,
          "measured_" + GIBBS + "_stderr",
          MAX_MARGIN,
          "measured_" + MAX_MARGIN,
          "measured_" + MAX_MARGIN + "_stderr",
          "measured_solvable");

  /** Adds the prediction, and the notes: its own, and then these. */
  static Row putTheory(Row row, TransferForecast theory, List<String> more) {
    List<String> notes = new ArrayList<>();
    if (Double.isNaN(theory.gibbs())) {
      notes.add("at and above a load of 2 the first set cannot be learned, so there is no theory");
    }
    notes.addAll(more);
    return row.put(GIBBS, theory.gibbs())
        .put(MAX_MARGIN, theory.maxMargin())
        .put("kappa_max", theory.kappa())
        .put("notes", notes);
  }

  /** Writes rows that have no measurement. */
  static Consumer<Row> predictions(PrintWriter out, String heading, Sweep sweep) {
    if (!sweep.varied().isEmpty()) {
      return new TextTable(out, heading, sweep.varied(), COLUMNS);
    }
    return row -> {
      out.println(heading);
      line(out, "typical", "D_out " + Text.digits(row.number(GIBBS), 10));
      line(out, "max margin", "D_out " + Text.digits(row.number(MAX_MARGIN), 10));
      Text.notes(out, row.notes());
    };
  }

  @Override
  public Row findings(Row row, Result<TransferEstimate> result) {
    TransferEstimate estimate = result.estimate();
    return putTheory(
            row.put("instances", estimate.instances()), estimate.theory(), estimate.notes())
        .put("undecided", estimate.undecided())
        .put(
            "measured",
            new Row()
                .put("solvable", (double) estimate.solvable() / estimate.instances())
                .putMeasured(GIBBS, estimate.gibbs())
                .putMeasured(MAX_MARGIN, estimate.maxMargin())
                .put("distribution", estimate.distribution()));
  }

  @Override
  public boolean isUndecided(TransferEstimate estimate) {
    return estimate.undecided() > 0;
  }

  @Override
  public List<String> columns(Study<TransferEstimate> first) {
    return COLUMNS;
  }

  @Override
  public void summarise(Result<TransferEstimate> result, Row row, PrintWriter out) {
    TransferEstimate estimate = result.estimate();
    line(out, "solvable", estimate.solvable() + " of " + estimate.instances());
    summarise(out, "typical", estimate.theory().gibbs(), estimate.gibbs());
    summarise(out, "max margin", estimate.theory().maxMargin(), estimate.maxMargin());
  }

  private static void summarise(PrintWriter out, String solution, double theory, Measured found) {
    line(out, solution, "D_out " + Measurements.measured(found, ""));
    line(out, "  theory", Measurements.theory(theory, found, found.deviation(theory)));
  }

  @Override
  public Optional<Limits<TransferEstimate>> limits() {
    return Optional.of(this);
  }

  @Override
  public Measured value(TransferEstimate estimate) {
    return estimate.gibbs();
  }

  @Override
  public String label(TransferEstimate estimate) {
    return LABEL + " of a typical solution";
  }

  @Override
  public Extrapolation fit(List<TransferEstimate> series) {
    return TransferEstimate.gibbsLimit(series);
  }

  @Override
  public void put(Row row, List<TransferEstimate> series) {
    Extrapolation gibbs = fit(series);
    Extrapolation maxMargin = TransferEstimate.maxMarginLimit(series);
    List<String> notes =
        Stream.concat(gibbs.notes().stream(), maxMargin.notes().stream()).distinct().toList();
    putTheory(row, TransferForecast.of(row.number("d_in"), row.number("alpha")), notes)
        .put(
            "measured",
            new Row().putMeasured(GIBBS, gibbs.limit()).putMeasured(MAX_MARGIN, maxMargin.limit()));
  }

  @Override
  public Figure figure(
      String title, Sweep sweep, List<Result<TransferEstimate>> results, List<Row> rows) {
    if (results.size() == 1) {
      return distribution(title, results.getFirst().estimate());
    }
    String key = "measured_" + GIBBS;
    return SweepPlot.of(sweep)
        .map(plot -> curves(title, plot, rows))
        .orElseGet(() ->
            SweepPlot.marksOnly(
                title, sweep, label(results.getFirst().estimate()), rows, key, key + "_stderr"));
  }

  static Figure curves(String title, SweepPlot plot, List<Row> rows) {
    List<Series> series = new ArrayList<>();
    series.addAll(
        plot.overTheory(
            plot.marks(rows, "measured_" + GIBBS, "measured_" + GIBBS + "_stderr"),
            plot.theory("typical solution", Style.LINE, at -> TransferForecast.read(at).gibbs())));
    series.addAll(
        plot.overTheory(
            plot.marks(rows, "measured_" + MAX_MARGIN, "measured_" + MAX_MARGIN + "_stderr"),
            plot.theory(
                "largest margin", Style.DASHES, at -> TransferForecast.read(at).maxMargin())));
    return new Figure(title, SweepPlot.symbol(plot.axis()), LABEL, series);
  }

  private static Figure distribution(String title, TransferEstimate estimate) {
    List<Double> chances = estimate.distribution();
    List<Point> marks =
        IntStream.range(0, chances.size())
            .filter(k -> chances.get(k) > 0)
            .mapToObj(k -> new Point(k / (chances.size() - 1.0), chances.get(k), 0))
            .toList();
    double top = marks.stream().mapToDouble(Point::y).max().orElse(1);
    double theory = estimate.theory().gibbs();
    List<Point> upright = List.of(new Point(theory, 0, 0), new Point(theory, top, 0));
    return new Figure(
        title,
        LABEL,
        "share of solutions",
        List.of(
            new Series("measured", Style.MARKS, 0, marks),
            new Series("theory", Style.DASHES, 1, upright)));
  }
}
