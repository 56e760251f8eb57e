package percap.cli.volume;

import static percap.cli.output.Measurements.measured;
import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import percap.capacity.Extrapolation;
import percap.capacity.VolumeForecast;
import percap.cli.options.Sweep;
import percap.cli.output.Measurements;
import percap.cli.output.Row;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;
import percap.cli.study.View;
import percap.ensemble.Arguments;
import percap.ensemble.Unit;
import percap.internal.options.Catalogue;
import percap.internal.options.Options;
import percap.internal.study.Result;
import percap.internal.study.Study;
import percap.io.input.Limits;
import percap.statistics.Measured;
import percap.theory.Prediction;
import percap.volume.Sampled;
import percap.volume.VolumeEstimate;

/** How {@code volume} shows an estimate. */
final class VolumeView implements View<VolumeEstimate>, View.Limits<VolumeEstimate> {
  private static final String NATS = " nats per input";

  @Override
  public Row findings(Row row, Result<VolumeEstimate> result) {
    VolumeEstimate estimate = result.estimate();
    Measured entropy = estimate.entropy();
    row.put("instances", estimate.instances())
        .put("count", estimate.experiment().population().count())
        .put("unit", unit(estimate))
        .put("solvable", (double) estimate.solvable() / estimate.instances())
        .put("undecided", estimate.undecided())
        .putMain("entropy", entropy.isBounded() ? Measured.UNKNOWN : entropy);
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
  public Optional<Limits<VolumeEstimate>> limits() {
    return Optional.of(this);
  }

  @Override
  public Measured value(VolumeEstimate estimate) {
    return estimate.entropy();
  }

  @Override
  public String label(VolumeEstimate estimate) {
    return "entropy per input";
  }

  @Override
  public Extrapolation fit(List<VolumeEstimate> series) {
    return VolumeEstimate.entropyLimit(series);
  }

  @Override
  public void put(Row row, List<VolumeEstimate> series) {
    VolumeEstimate last = series.getLast();
    Extrapolation entropy = fit(series);
    Set<String> notes = new LinkedHashSet<>(entropy.notes());
    row.put("unit", unit(last)).putMain("entropy", entropy.limit());
    if (isCold(last)) {
      row.put("theory", entropy.theory().map(Prediction::value).orElse(null))
          .put("deviation", entropy.deviation());
    } else {
      Extrapolation freeEnergy = VolumeEstimate.freeEnergyLimit(series);
      row.putMeasured("free_energy", freeEnergy.limit());
      notes.addAll(freeEnergy.notes());
    }
    if (unit(last) == Unit.PAIRS) {
      Extrapolation omega = VolumeEstimate.omegaLimit(series);
      row.putMeasured("omega", omega.limit());
      notes.addAll(omega.notes());
      if (isCold(last)) {
        row.put("omega_theory", omega.theory().map(Prediction::value).orElse(null))
            .put("omega_deviation", omega.deviation());
      }
    }
    row.put("notes", List.copyOf(notes));
  }

  @Override
  public boolean isUndecided(VolumeEstimate estimate) {
    return estimate.undecided() > 0;
  }

  @Override
  public List<String> columns(Study<VolumeEstimate> first) {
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
  public void summarise(Result<VolumeEstimate> result, Row row, PrintWriter out) {
    VolumeEstimate estimate = result.estimate();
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
  public Figure figure(
      String title, Sweep sweep, List<Result<VolumeEstimate>> results, List<Row> rows) {
    VolumeEstimate first = results.getFirst().estimate();
    if (results.size() == 1) {
      return instances(title, first);
    }

    boolean omega = unit(first) == Unit.PAIRS;
    String key = omega ? "omega" : isCold(first) ? "entropy" : "free_energy";
    ToDoubleFunction<VolumeForecast> part = omega ? VolumeForecast::omega : VolumeForecast::entropy;
    String error = key.equals("entropy") ? "stderr" : key + "_stderr";
    String label = omega ? "synaptic distance Ω" : key.replace('_', ' ') + " per input";
    if (SweepPlot.of(sweep).isEmpty()) {
      return SweepPlot.marksOnly(title, sweep, label, rows, key, error);
    }
    SweepPlot plot = SweepPlot.of(sweep).orElseThrow();
    List<Series> series =
        plot.overTheory(
            plot.marks(rows, key, error),
            plot.theory(
                "theory", Style.LINE, point -> isCold(first) ? theory(point, part) : Double.NaN));
    series.addAll(
        bounds(
            rows.stream().map(row -> row.measured(key, error)).toList(),
            k -> rows.get(k).number(Row.key(plot.axis()))));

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
    line(out, "  theory", Measurements.theory(theory, measured, measured.deviation(theory)));
  }

  private static double theory(VolumeEstimate estimate, ToDoubleFunction<VolumeForecast> part) {
    return estimate.theory().map(part::applyAsDouble).orElse(Double.NaN);
  }

  private static double theory(Arguments point, ToDoubleFunction<VolumeForecast> part) {
    return VolumeForecast.of(
            Catalogue.read(point),
            Options.WEIGHTS.read(point),
            point.number("alpha"),
            Options.KAPPA.read(point))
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
