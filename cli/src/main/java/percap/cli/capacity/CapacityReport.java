package percap.cli.capacity;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.capacity.Extrapolation;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.cli.plot.Figure;
import percap.cli.plot.PlotFile;
import percap.cli.plot.SweepPlot;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.statistics.Line;
import percap.theory.Prediction;

/**
 * Writes a run of {@code capacity} as its estimates come in, with their curves and fits if asked.
 */
public final class CapacityReport implements Consumer<Estimate> {
  private static final List<String> FIT_KEYS =
      List.of("slope", "slope_stderr", "chi_square", "degrees_of_freedom");

  private final List<Estimate> estimates = new ArrayList<>();

  private final Sweep sweep;
  private final PrintWriter out;
  private final boolean curves;
  private final boolean json;

  /** How many consecutive estimates go into one fit; 0 for no fits. */
  private final int fitted;

  private final Consumer<Row> output;

  private final Optional<PlotFile> plot;

  private Consumer<Row> moreKeys = _ -> {};

  /** Checks the options that shape the report, before any work is done. */
  public CapacityReport(Invocation invocation, Sweep sweep, Capacity first) throws IOException {
    this.sweep = sweep;
    fitted = fitted(invocation.given, sweep);
    plot = PlotFile.of(invocation);
    out = invocation.out;
    curves = invocation.given.has("curve");
    json = invocation.given.has("json");
    output = Output.to(invocation, () -> readable(first));
  }

  /** Lets a command add keys of its own to each estimate's row. */
  void addKeys(Consumer<Row> keys) {
    moreKeys = keys;
  }

  @Override
  public void accept(Estimate estimate) {
    Arguments point = sweep.points().get(estimates.size());
    estimates.add(estimate);
    Row row = CapacityView.row(point, estimate);
    moreKeys.accept(row);
    if (curves) {
      List<Row> curve =
          estimate.curve().stream()
              .map(at ->
                  CapacityView.curveRow(
                      json ? new Row() : CapacityView.parameters(point, estimate), estimate, at))
              .toList();
      List<String> notes = estimate.curveNotes();
      if (json) {
        output.accept(row.put("notes", notes).put("curve", curve));
      } else {
        curve.forEach(at -> output.accept(at.put("notes", notes)));
      }
    } else if (fitted == 0) {
      output.accept(row);
    } else {
      FIT_KEYS.forEach(key -> row.put(key, null));
      output.accept(row.put("extrapolated", false));
      if (estimates.size() % fitted == 0) {
        output.accept(
            fitRow(point, estimates.subList(estimates.size() - fitted, estimates.size())));
      }
    }
  }

  /** Once all estimates are in: draws any plot, and returns the exit status. */
  public int finish() throws IOException {
    if (plot.isPresent()) {
      plot.get().draw(figure());
    }
    return Execution.status(estimates);
  }

  private Figure figure() {
    if (curves || sweep.varied().isEmpty()) {
      return CurvePlot.of(sweep, estimates);
    }
    return fitted > 0
        ? new SweepPlot(sweep, "n").extrapolations(estimates)
        : SweepPlot.of(sweep).capacities(estimates);
  }

  /** The number of values of N in each fit, or 0. N changes fastest, so they are consecutive. */
  private static int fitted(Arguments given, Sweep sweep) {
    if (!given.has("extrapolate")) {
      return 0;
    }
    given.either("extrapolate", "curve");
    Arguments first = sweep.points().getFirst();
    if (first.number("instances", 2) < 2) {
      throw new BadParameter("extrapolate", "needs standard errors, so at least 2 --instances");
    }
    List<Integer> sizes = sweep.points().stream().map(Arguments::dimension).toList();
    int series = (int) sizes.stream().distinct().count();
    if (series < 2
        || sizes.size() % series != 0
        || IntStream.range(0, sizes.size())
            .anyMatch(k -> !sizes.get(k).equals(sizes.get(k % series)))) {
      throw new BadParameter(
          "extrapolate", "needs two or more different values of -n, as in -n 50,100,200");
    }
    return series;
  }

  private static Row fitRow(Arguments point, List<Estimate> series) {
    Extrapolation extrapolation = Extrapolation.of(series);
    Line fit = extrapolation.fit();
    Row row = CapacityView.parameters(point, series.getLast()).put("n", null);
    row.values.replace("resolution", null);
    CapacityView.rounded(point, series)
        .forEach(option -> row.put(Row.key(option), point.number(option)));
    if (series.getLast().isLowerBound()) {
      row.put("lower_bound", true);
    }
    return CapacityView.putCapacity(row, extrapolation.capacity())
        .put("instances", series.stream().mapToLong(Estimate::instances).sum())
        .put("unit", series.getLast().unit())
        .put("theory", extrapolation.theory().map(Prediction::value).orElse(null))
        .put("deviation", extrapolation.deviation())
        .put("undecided", series.stream().mapToLong(Estimate::undecided).sum())
        .put("backend", series.getLast().effort().backend())
        .put("seconds", series.stream().mapToDouble(estimate -> estimate.effort().seconds()).sum())
        .put("brackets", null)
        .put("slope", fit.slope().value())
        .put("slope_stderr", fit.slope().stderr())
        .put("chi_square", fit.chiSquare())
        .put("degrees_of_freedom", fit.freedom())
        .put("extrapolated", true)
        .put("notes", extrapolation.notes());
  }

  private Consumer<Row> readable(Capacity first) {
    String heading =
        Text.heading(first.describe(), sweep.unsteady())
            + "; "
            + first.ensemble().unit()
            + " per input";
    if (curves) {
      List<String> columns =
          List.of(
              "count",
              "load",
              "p_separable",
              "p_learned",
              "inverse_root_time",
              "stderr",
              "p_exact");
      return new TextTable(out, heading, sweep.varied(), columns);
    }
    if (sweep.varied().isEmpty()) {
      return _ -> CapacityView.summarise(estimates.getLast(), out);
    }
    TextTable table = new TextTable(out, heading, sweep.varied(), CapacityView.columns(first));
    return row -> {
      boolean fit = row.values.get("n") == null;
      table.accept(fit ? row.put("n", "infinite") : row);
      if (fit && Double.isFinite(row.number("slope"))) {
        Text.line(
            out,
            "fit",
            "alpha + b/N with b = %s +- %s; chi-square %s for %s degrees of freedom"
                .formatted(
                    Text.digits(row.number("slope"), 3),
                    Text.digits(row.number("slope_stderr"), 2),
                    Text.decimals(row.number("chi_square"), 2),
                    row.values.get("degrees_of_freedom")));
      }
    };
  }
}
