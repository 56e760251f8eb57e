package percap.cli.volume;

import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import percap.capacity.Estimate;
import percap.cli.capacity.CapacityView;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;
import percap.cli.study.StudyReport;
import percap.cli.volume.TransferView.Result;
import percap.ensemble.Arguments;
import percap.statistics.Measured;
import percap.volume.TransferEstimate;
import percap.volume.TransferForecast;

/** How {@code transfer} shows a prediction, and any measurement beside it. */
public final class TransferView implements StudyReport.View<Result> {
  private static final String GIBBS = "d_out_gibbs";
  private static final String MAX_MARGIN = "d_out_max_margin";

  public record Result(
      SequencedMap<String, Object> question,
      TransferForecast theory,
      Optional<TransferEstimate> measured) {
    static Result predicted(Arguments point) {
      SequencedMap<String, Object> question = new LinkedHashMap<>();
      List.of("d-in", "alpha").forEach(option -> question.put(option, point.number(option)));
      return new Result(question, TransferForecast.read(point), Optional.empty());
    }

    public static Result measured(TransferEstimate estimate) {
      return new Result(estimate.experiment().describe(), estimate.theory(), Optional.of(estimate));
    }
  }

  @Override
  public Row findings(Arguments point, Result result) {
    Row row =
        new Row()
            .putOptions(result.question)
            .put(GIBBS, result.theory.gibbs())
            .put(MAX_MARGIN, result.theory.maxMargin())
            .put("kappa_max", result.theory.kappa());
    List<String> notes = new ArrayList<>();
    if (Double.isNaN(result.theory.gibbs())) {
      notes.add("at and above a load of 2 the first set cannot be learned, so there is no theory");
    }
    result.measured.ifPresent(it -> {
      notes.addAll(it.notes());
      row.put("instances", it.instances())
          .put("undecided", it.undecided())
          .put(
              "measured",
              new Row()
                  .put("solvable", (double) it.solvable() / it.instances())
                  .putMeasured(GIBBS, it.gibbs())
                  .putMeasured(MAX_MARGIN, it.maxMargin())
                  .put("distribution", it.distribution()));
    });
    return row.put("notes", notes);
  }

  @Override
  public Optional<Estimate.Effort> effort(Result result) {
    return result.measured.map(TransferEstimate::effort);
  }

  @Override
  public boolean isUndecided(Result result) {
    return result.measured.filter(it -> it.undecided() > 0).isPresent();
  }

  @Override
  public List<String> columns() {
    return List.of(
        GIBBS, "measured_" + GIBBS, MAX_MARGIN, "measured_" + MAX_MARGIN, "measured_solvable");
  }

  @Override
  public void summarise(Result result, Row row, PrintWriter out) {
    result.measured.ifPresent(it -> line(out, "solvable", it.solvable() + " of " + it.instances()));
    summarise(out, "typical", result.theory.gibbs(), result.measured.map(TransferEstimate::gibbs));
    summarise(
        out,
        "max margin",
        result.theory.maxMargin(),
        result.measured.map(TransferEstimate::maxMargin));
  }

  private static void summarise(
      PrintWriter out, String solution, double theory, Optional<Measured> measured) {
    if (measured.isEmpty()) {
      line(out, solution, "D_out " + Text.digits(theory, 10));
      return;
    }
    Measured found = measured.get();
    line(out, solution, "D_out " + CapacityView.measured(found, ""));
    line(out, "  theory", CapacityView.theory(theory, found, found.deviation(theory)));
  }

  @Override
  public Figure figure(String title, Sweep sweep, List<Result> results, List<Row> rows) {
    if (sweep.varied().isEmpty()) {
      return distribution(title, results.getFirst());
    }
    SweepPlot plot = SweepPlot.of(sweep);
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
    return new Figure(title, SweepPlot.symbol(plot.axis()), "output distance D_out", series);
  }

  private static Figure distribution(String title, Result result) {
    List<Double> chances = result.measured.orElseThrow().distribution();
    List<Point> marks =
        IntStream.range(0, chances.size())
            .filter(k -> chances.get(k) > 0)
            .mapToObj(k -> new Point(k / (chances.size() - 1.0), chances.get(k), 0))
            .toList();
    double top = marks.stream().mapToDouble(Point::y).max().orElse(1);
    double theory = result.theory.gibbs();
    List<Point> upright = List.of(new Point(theory, 0, 0), new Point(theory, top, 0));
    return new Figure(
        title,
        "output distance D_out",
        "share of solutions",
        List.of(
            new Series("measured", Style.MARKS, 0, marks),
            new Series("theory", Style.DASHES, 1, upright)));
  }
}
