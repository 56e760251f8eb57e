package percap.cli.study;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import percap.cli.options.CommandOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.cli.plot.Figure;
import percap.cli.plot.PlotFile;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Option;
import percap.internal.study.Result;
import percap.internal.study.Study;

/**
 * Writes a command's estimates as they come in: a summary of a single one, or else a table, with
 * their curves or their fits if those were asked for.
 */
final class StudyReport<E> implements Consumer<Result<E>> {
  private static final List<String> CURVE_COLUMNS =
      List.of(
          "count", "load", "p_separable", "p_learned", "inverse_root_time", "stderr", "p_exact");

  private final String name;
  private final View<E> view;
  private final Sweep sweep;
  private final Optional<PlotFile> plot;
  private final Optional<Function<E, View.Curve>> curves;
  private final Optional<Fits<E>> fits;
  private final boolean json;
  private final Consumer<Row> output;
  private final List<Result<E>> results = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  /** Checks the options that shape the report, before any work is done. */
  StudyReport(
      Invocation invocation,
      Experiment<E> experiment,
      Experiment.Schedule<E> schedule,
      Optional<PlotFile> plot) {
    name = experiment.name();
    view = experiment.view();
    sweep = schedule.sweep();
    this.plot = plot;
    if (invocation.has(CommandOptions.EXTRAPOLATE)) {
      invocation.given.either("extrapolate", "curve");
    }
    curves = asked(invocation, CommandOptions.CURVE, view.curves());
    fits =
        asked(invocation, CommandOptions.EXTRAPOLATE, view.limits())
            .map(limits -> new Fits<>(limits, schedule));
    json = invocation.has(CommandOptions.JSON);
    output = Output.to(invocation, () -> readable(invocation.out, schedule.studies()));
  }

  @Override
  public void accept(Result<E> result) {
    Arguments point = sweep.points().get(results.size());
    Row row = StudyRows.putEffort(StudyRows.findings(view, point, result), result.effort());
    results.add(result);
    if (plot.isPresent() || fits.isPresent()) {
      rows.add(row.flat());
    }
    if (curves.isPresent()) {
      writeCurve(point, row, curves.get().apply(result.estimate()));
    } else if (fits.isPresent()) {
      output.accept(Fits.blank(row));
      fits.get().completedBy(results, rows).ifPresent(output);
    } else {
      output.accept(row);
    }
  }

  /** Once all estimates are in: draws any plot, and returns the exit status. */
  int finish() throws IOException {
    if (plot.isPresent()) {
      plot.get().draw(figure(StudyRows.title(name, sweep, results)));
    }
    return results.stream().map(Result::estimate).anyMatch(view::isUndecided)
        ? ExitStatus.UNDECIDED
        : ExitStatus.ANSWERED;
  }

  private <T> Optional<T> asked(Invocation invocation, Option<?> option, Optional<T> offered) {
    if (invocation.has(option) && offered.isEmpty()) {
      throw new BadParameter(option.name(), "does not apply to " + name);
    }
    return offered.filter(_ -> invocation.has(option));
  }

  private Figure figure(String title) {
    if (curves.isPresent()) {
      return view.curveFigure(title, sweep, results, rows);
    }
    return fits.isPresent()
        ? fits.get().figure(title, results)
        : view.figure(title, sweep, results, rows);
  }

  private void writeCurve(Arguments point, Row row, View.Curve curve) {
    if (json) {
      output.accept(row.put("notes", curve.notes()).put("curve", curve.points()));
      return;
    }
    for (Row at : curve.points()) {
      Row line =
          StudyRows.parameters(point, results.getLast().study())
              .put("instances", row.values.get("instances"));
      line.values.putAll(at.values);
      output.accept(line.put("notes", curve.notes()));
    }
  }

  private Consumer<Row> readable(PrintWriter out, List<Study<E>> studies) {
    String heading = view.heading(name, sweep, studies);
    if (curves.isPresent()) {
      return new TextTable(out, heading, sweep.varied(), CURVE_COLUMNS);
    }
    if (studies.size() == 1) {
      return row -> {
        out.println(heading);
        view.summarise(results.getLast(), row, out);
        Text.line(out, "time", StudyRows.time(results.getLast().effort()));
        Text.notes(out, row.notes());
      };
    }
    TextTable table = new TextTable(out, heading, sweep.varied(), view.columns(studies.getFirst()));
    return row -> {
      if (Boolean.TRUE.equals(row.values.get("extrapolated"))) {
        table.accept(row.flat().put("n", "infinite"));
        Fits.summarise(row, out);
      } else {
        table.accept(row.flat());
      }
    };
  }
}
