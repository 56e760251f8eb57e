package percap.cli.capacity;

import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import percap.capacity.Brackets;
import percap.capacity.CurvePoint;
import percap.capacity.Estimate;
import percap.capacity.Evidence;
import percap.capacity.Extrapolation;
import percap.cli.options.Sweep;
import percap.cli.output.Measurements;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.Figure;
import percap.cli.plot.SweepPlot;
import percap.cli.study.StudyRows;
import percap.cli.study.View;
import percap.ensemble.Unit;
import percap.internal.options.Catalogue;
import percap.internal.study.Result;
import percap.internal.study.Study;
import percap.internal.weights.WeightKind;
import percap.io.input.Limits;
import percap.statistics.Measured;
import percap.theory.Prediction;

/** How {@code capacity} and {@code threshold} show an estimate. */
public class CapacityView implements View<Estimate>, View.Limits<Estimate> {
  @Override
  public Row findings(Row row, Result<Estimate> result) {
    Estimate estimate = result.estimate();
    row.put("instances", estimate.instances())
        .putMain("alpha", estimate.capacity())
        .put("unit", estimate.unit())
        .put("theory", estimate.theory().map(Prediction::value).orElse(null))
        .put(
            "theory_stderr",
            estimate.theory().map(Prediction::stderr).filter(error -> error > 0).orElse(null))
        .put("deviation", estimate.deviation())
        .put("undecided", estimate.undecided());
    if (estimate.isLowerBound()) {
      row.put("lower_bound", true);
    }
    if (estimate.evidence() instanceof Evidence.Thresholds proved) {
      row.put("censored", proved.censored())
          .put("threshold_variance", proved.brackets().variance())
          .put("stderr_statistical", estimate.statisticalError())
          .put("stderr_brackets", estimate.bracketError());
    }
    row.put("notes", estimate.notes()).put("brackets", null);
    estimate.brackets().ifPresent(row::putBrackets);
    return row;
  }

  /** A single instance has only its bracket. */
  @Override
  public List<String> columns(Study<Estimate> first) {
    return first.mostInstances() == 1
        ? List.of("alpha", "theory", "undecided", "ci95")
        : List.of("alpha", "stderr", "theory", "deviation", "instances", "undecided");
  }

  @Override
  public boolean isUndecided(Estimate estimate) {
    return estimate.undecided() > 0 || Double.isNaN(estimate.alpha());
  }

  @Override
  public String heading(String name, Sweep sweep, List<Study<Estimate>> studies) {
    Study<Estimate> first = studies.getFirst();
    if (studies.size() == 1) {
      return Text.heading(name, first.parameters(), List.of("instances"));
    }
    Unit unit = Catalogue.read(sweep.points().getFirst()).unit();
    return Text.heading(name, first.describe(), sweep.unsteady()) + "; " + unit + " per input";
  }

  @Override
  public void summarise(Result<Estimate> result, Row row, PrintWriter out) {
    Estimate estimate = result.estimate();
    Measured capacity = estimate.capacity();
    line(
        out,
        "capacity",
        (estimate.isLowerBound() ? "at least " : "")
            + Measurements.measured(capacity, " " + estimate.unit() + " per input"));
    if (row.number("stderr_brackets") > 0 && Double.isFinite(capacity.stderr())) {
      line(
          out,
          "error",
          Text.digits(row.number("stderr_statistical"), 2)
              + " from the instances' scatter, and "
              + Text.digits(row.number("stderr_brackets"), 2)
              + " from their brackets");
    }
    line(out, "theory", Measurements.theory(row.number("theory"), capacity, estimate.deviation()));
    line(out, "instances", estimate.instances() + proofs(estimate));
    estimate
        .brackets()
        .filter(all -> all.size() == 1)
        .ifPresent(only -> line(out, "bracket", bracket(only, estimate.unit())));
    double variance = row.number("threshold_variance");
    if (Double.isFinite(variance)) {
      line(
          out,
          "thresholds",
          "variance " + Text.digits(variance, 4) + ", in " + estimate.unit() + " squared");
    }
    line(
        out,
        "iterations",
        StudyRows.spread(result.effort().iterationsEach(), count -> Text.decimals(count, 0)));
  }

  @Override
  public Figure figure(String title, Sweep sweep, List<Result<Estimate>> results, List<Row> rows) {
    return SweepPlot.of(sweep)
        .map(plot ->
            new CapacityPlot(plot)
                .of(results.stream().map(Result::estimate).toList())
                .withTitle(title))
        .orElseGet(() -> curveFigure(title, sweep, results, rows));
  }

  @Override
  public Optional<Function<Estimate, Curve>> curves() {
    return Optional.of(estimate -> new Curve(curveRows(estimate), estimate.curveNotes()));
  }

  @Override
  public Figure curveFigure(
      String title, Sweep sweep, List<Result<Estimate>> results, List<Row> rows) {
    return CurvePlot.of(title, sweep, results.stream().map(Result::estimate).toList());
  }

  @Override
  public Optional<Limits<Estimate>> limits() {
    return Optional.of(this);
  }

  @Override
  public Measured value(Estimate estimate) {
    return estimate.capacity();
  }

  @Override
  public String label(Estimate estimate) {
    return CapacityPlot.label(estimate);
  }

  @Override
  public Extrapolation fit(List<Estimate> series) {
    return Extrapolation.of(series);
  }

  @Override
  public void put(Row row, List<Estimate> series) {
    Extrapolation fit = fit(series);
    if (series.getLast().isLowerBound()) {
      row.put("lower_bound", true);
    }
    row.putMain("alpha", fit.limit())
        .put("unit", series.getLast().unit())
        .put("theory", fit.theory().map(Prediction::value).orElse(null))
        .put("deviation", fit.deviation())
        .put("brackets", null)
        .put("notes", fit.notes());
  }

  /** A row for each point of the estimate's curve. */
  public static List<Row> curveRows(Estimate estimate) {
    String key =
        switch (estimate.evidence()) {
          case Evidence.Thresholds _ -> "p_separable";
          case Evidence.Scan _ -> "p_learned";
          case Evidence.LearningTimes _ -> "inverse_root_time";
        };
    List<Row> rows = new ArrayList<>();
    for (CurvePoint point : estimate.curve()) {
      Row row =
          new Row()
              .put("count", point.count())
              .put("load", (double) point.count() / estimate.experiment().dimension())
              .put(key, point.value())
              .put("stderr", point.stderr());
      rows.add(
          estimate.evidence() instanceof Evidence.LearningTimes
              ? row
              : row.put("p_exact", point.exact()));
    }
    return rows;
  }

  private static String bracket(Brackets only, Unit unit) {
    OptionalInt high = only.high(0);
    return only.low(0)
        + " "
        + unit
        + " are separable"
        + (high.isPresent() ? ", and " + high.getAsInt() + " are not" : "");
  }

  private static String proofs(Estimate estimate) {
    if (!(estimate.evidence() instanceof Evidence.Thresholds proved)) {
      return "";
    }
    int exact = proved.brackets().exact();
    int wide = estimate.instances() - exact - proved.undecided() - proved.censored();
    List<String> kinds = new ArrayList<>();
    if (exact > 0 || wide <= 0) {
      kinds.add(exact + (exact == 1 ? " exact threshold" : " exact thresholds"));
    }
    if (wide > 0) {
      kinds.add(wide + (wide == 1 ? " bracket" : " brackets"));
    }
    return ": "
        + String.join(" and ", kinds)
        + (WeightKind.of(estimate.experiment().weights()).isExhaustive()
            ? " by enumeration, each with a checked solution"
            : " with proofs, " + proved.undecided() + " undecided");
  }
}
