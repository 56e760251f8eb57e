package percap.cli.volume;

import static percap.cli.capacity.CapacityView.measured;
import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import percap.capacity.Estimate;
import percap.capacity.VolumeForecast;
import percap.cli.capacity.CapacityView;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;
import percap.cli.study.StudyReport;
import percap.ensemble.Arguments;
import percap.ensemble.Unit;
import percap.ensemble.Weights;
import percap.internal.options.Catalogue;
import percap.statistics.Measured;
import percap.volume.Sampled;
import percap.volume.VolumeEstimate;

/** How {@code volume} shows an estimate. */
public final class VolumeView implements StudyReport.View<VolumeEstimate> {
  private static final String NATS = " nats per input";

  @Override
  public Row findings(Arguments point, VolumeEstimate estimate) {
    Measured entropy = estimate.entropy();
    Measured interval = entropy.isBounded() ? Measured.UNKNOWN : entropy;
    Row row =
        new Row()
            .putOptions(estimate.experiment().describe())
            .putMissing(point)
            .put("instances", estimate.instances())
            .put("count", estimate.experiment().population().count())
            .put("unit", unit(estimate))
            .put("solvable", (double) estimate.solvable() / estimate.instances())
            .put("undecided", estimate.undecided())
            .put("entropy", entropy.value())
            .put("stderr", entropy.stderr())
            .put("ci95", new Row.Span(interval.low(), interval.high()));
    if (isCold(estimate)) {
      double theory = theory(estimate, VolumeForecast::entropy);
      row.put("theory", theory).put("deviation", entropy.deviation(theory));
    } else {
      row.putMeasured("free_energy", estimate.freeEnergy())
          .putMeasured("errors", estimate.errors());
    }
    if (unit(estimate) == Unit.PAIRS) {
      row.putMeasured("omega", estimate.omega());
      if (isCold(estimate)) {
        double theory = theory(estimate, VolumeForecast::omega);
        row.put("omega_theory", theory).put("omega_deviation", estimate.omega().deviation(theory));
      }
    }
    row.put("notes", estimate.notes())
        .put(
            "log_z", estimate.logZ().stream().map(it -> List.of(it.value(), it.stderr())).toList());
    if (estimate.experiment().weighing().mayGiveBounds()) {
      putBounds(row, estimate);
    }
    if (!estimate.solutions().isEmpty()) {
      row.put("solutions", estimate.solutions());
    }
    return estimate.histogram().isEmpty() ? row : row.put("error_histogram", estimate.histogram());
  }

  private static void putBounds(Row row, VolumeEstimate estimate) {
    row.putBounds("entropy", estimate.entropy())
        .putBounds("free_energy", estimate.freeEnergy())
        .putBounds("errors", estimate.errors());
    if (unit(estimate) == Unit.PAIRS) {
      row.putBounds("omega", estimate.omega());
    }
    row.put(
        "log_z_bounds",
        estimate.logZ().stream()
            .map(it ->
                it.isBounded() ? List.of(it.low(), it.high()) : List.of(Double.NaN, Double.NaN))
            .toList());
  }

  @Override
  public Optional<Estimate.Effort> effort(VolumeEstimate estimate) {
    return Optional.of(estimate.effort());
  }

  @Override
  public boolean isUndecided(VolumeEstimate estimate) {
    return estimate.undecided() > 0;
  }

  @Override
  public List<String> columns() {
    return List.of(
        "solvable",
        "entropy",
        "stderr",
        "theory",
        "free_energy",
        "free_energy_stderr",
        "errors",
        "omega",
        "omega_stderr",
        "omega_theory");
  }

  @Override
  public void summarise(VolumeEstimate estimate, Row row, PrintWriter out) {
    line(
        out,
        "solvable",
        "%d of %d, with %s %s each"
            .formatted(
                estimate.solvable(),
                estimate.instances(),
                row.values.get("count"),
                unit(estimate)));
    if (estimate.solutions().size() == 1) {
      line(out, "solutions", estimate.solutions().getFirst().toString());
    }
    line(out, "entropy", measured(estimate.entropy(), NATS));
    if (isCold(estimate)) {
      theoryLine(out, row.number("theory"), estimate.entropy());
    } else {
      line(out, "free energy", measured(estimate.freeEnergy(), " per input"));
      line(out, "errors", measured(estimate.errors(), " for an instance"));
    }
    if (unit(estimate) == Unit.PAIRS) {
      line(out, "omega", measured(estimate.omega(), isCold(estimate) ? NATS : " per input"));
      if (isCold(estimate)) {
        theoryLine(out, row.number("omega_theory"), estimate.omega());
      }
    }
  }

  /** Omega for two sets, or else the entropy, or at a finite beta the free energy. */
  @Override
  public Figure figure(String title, Sweep sweep, List<VolumeEstimate> estimates, List<Row> rows) {
    VolumeEstimate first = estimates.getFirst();
    if (sweep.varied().isEmpty()) {
      return instances(title, first);
    }
    SweepPlot plot = SweepPlot.of(sweep);
    boolean omega = unit(first) == Unit.PAIRS;
    String key = omega ? "omega" : isCold(first) ? "entropy" : "free_energy";
    ToDoubleFunction<VolumeForecast> part = omega ? VolumeForecast::omega : VolumeForecast::entropy;
    String error = key.equals("entropy") ? "stderr" : key + "_stderr";
    List<Series> series =
        plot.overTheory(
            plot.marks(rows, key, error),
            plot.theory(
                "theory", Style.LINE, point -> isCold(first) ? theory(point, part) : Double.NaN));
    series.addAll(
        bounds(
            rows.stream().map(row -> row.measured(key, error)).toList(),
            k -> rows.get(k).number(Row.key(plot.axis()))));
    String label = omega ? "synaptic distance Ω" : key.replace('_', ' ') + " per input";
    return new Figure(title, SweepPlot.symbol(plot.axis()), label, series);
  }

  /** Each instance's log Z, in rising order. */
  private static Figure instances(String title, VolumeEstimate estimate) {
    int dimension = estimate.experiment().population().dimension();
    List<Sampled> sorted =
        estimate.logZ().stream()
            .sorted(Comparator.comparingDouble(it -> it.isBounded() ? it.low() : it.value()))
            .toList();
    List<Point> marks =
        IntStream.range(0, sorted.size())
            .mapToObj(k ->
                new Point(
                    k + 1, sorted.get(k).value() / dimension, sorted.get(k).stderr() / dimension))
            .toList();
    boolean counted = !estimate.solutions().isEmpty();
    double theory = theory(estimate, VolumeForecast::entropy) - (counted ? Math.log(2) : 0);
    List<Series> series =
        bounds(sorted.stream().map(it -> it.measured().over(dimension)).toList(), k -> k + 1);
    series.addFirst(new Series("measured", Style.MARKS, 0, marks));
    series.add(Series.curve("theory", Style.LINE, 1, 1, sorted.size(), 1, _ -> theory));
    return new Figure(title, "instance, by rank", "ln Z / N", series);
  }

  /** An upright dashed line, with no mark, for each result that has only bounds. */
  private static List<Series> bounds(List<Measured> results, IntToDoubleFunction place) {
    List<Series> lines = new ArrayList<>();
    for (int k = 0; k < results.size(); k++) {
      Measured result = results.get(k);
      if (result.isBounded()) {
        double x = place.applyAsDouble(k);
        List<Point> ends = List.of(new Point(x, result.low(), 0), new Point(x, result.high(), 0));
        lines.add(
            new Series(lines.isEmpty() ? "bounds only" : "", Style.DASHES, Series.BLACK, ends));
      }
    }
    return lines;
  }

  private static void theoryLine(PrintWriter out, double theory, Measured measured) {
    line(out, "  theory", CapacityView.theory(theory, measured, measured.deviation(theory)));
  }

  private static double theory(VolumeEstimate estimate, ToDoubleFunction<VolumeForecast> part) {
    return estimate.theory().map(part::applyAsDouble).orElse(Double.NaN);
  }

  private static double theory(Arguments point, ToDoubleFunction<VolumeForecast> part) {
    return VolumeForecast.of(
            Catalogue.read(point),
            Weights.read(point),
            point.number("alpha"),
            point.number("kappa", 0))
        .map(part::applyAsDouble)
        .orElse(Double.NaN);
  }

  private static Unit unit(VolumeEstimate estimate) {
    return estimate.experiment().population().ensemble().unit();
  }

  private static boolean isCold(VolumeEstimate estimate) {
    return estimate.experiment().weighing().isCold();
  }
}
