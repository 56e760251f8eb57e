package percap.cli.ensemble;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import percap.cli.options.Command;
import percap.cli.options.CommandOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.cli.plot.PlotFile;
import percap.cli.plot.SweepPlot;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Realisation;
import percap.internal.forecast.TheoryQuery;
import percap.internal.formulas.DistanceTheory.Range;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.internal.options.Options;

/** {@code percap theory}. */
public final class TheoryCommand implements Command {
  private static final int DIGITS = 10;

  /** Readable output leaves these out unless they have a value. */
  private static final List<String> RARE = List.of("alpha_c_stderr", "alpha_c_limit");

  @Override
  public String name() {
    return "theory";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Compute an ensemble's capacity for N -> infinity.",
            "With --alpha, also the entropy of the solutions at that load.",
            "With -n and kappa = 0, also the law of the threshold at that N.")
        .ensemble()
        .options(options())
        .options(CommandOptions.PLOT)
        .formats()
        .examples(
            "distance --d-in 0.1 --d-out 0",
            "distance --alpha 1.2 --d-out 0",
            "distance --d-in 0:1:0.02 --d-out 0 --alpha 0.5 --plot omega.png",
            "independent --weights binary",
            "pairs --mix 0.8=0.5,-0.8=0.5 --kappa 0:2:0.5 --csv",
            "tuples --c -1:5:0.1 --kappa 0,0.2,1,2 --plot tuples.svg",
            "independent -n 200 --count 380");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Sweep sweep = Sweep.expand(invocation.given, options());
    if (invocation.given.has("plot") && SweepPlot.of(sweep).isEmpty()) {
      throw new BadParameter("plot", "needs a list or range in some option, as in `kappa=0:2:0.1`");
    }
    Optional<PlotFile> plot = PlotFile.of(invocation);
    List<TheoryQuery> forecasts = sweep.points().stream().map(TheoryCommand::evaluate).toList();
    List<Row> rows = new ArrayList<>();
    for (TheoryQuery forecast : forecasts) {
      Row row =
          new Row().putOptions(forecast.question()).putMissing(sweep.points().get(rows.size()));
      forecast
          .answers()
          .forEach((key, value) ->
              row.put(
                  key,
                  value instanceof Range(double low, double high)
                      ? new Row.Span(low, high)
                      : value));
      rows.add(row.put("notes", forecast.notes()));
    }
    String heading = Text.heading(name(), forecasts.getFirst().question(), sweep.unsteady());
    List<String> keys = new ArrayList<>(forecasts.getFirst().answers().keySet());
    keys.removeIf(
        key -> RARE.contains(key) && rows.stream().allMatch(row -> row.values.get(key) == null));
    rows.forEach(Output.to(invocation, () -> readable(invocation.out, sweep, heading, keys)));
    if (plot.isPresent()) {
      String key =
          Stream.of("p_separable", "omega", "entropy", "d_in_critical", "d_out_critical", "alpha_c")
              .filter(keys::contains)
              .findFirst()
              .orElseThrow();
      plot.get().draw(SweepPlot.of(sweep).orElseThrow().lines(heading, rows, key));
    }
    return ExitStatus.ANSWERED;
  }

  /** A long sweep ends when its thread is interrupted, as by Ctrl-C in Python. */
  private static TheoryQuery evaluate(Arguments point) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    return TheoryQuery.of(point);
  }

  /** In the order of a sweep. */
  private static List<Option<?>> options() {
    List<Option<?>> options = new ArrayList<>(Catalogue.parameters());
    options.addAll(
        List.of(
            Options.INPUTS,
            Options.WEIGHTS,
            Options.KAPPA,
            Options.ALPHA.described(
                "At this load: the overlap q of solutions and their entropy. For distance, also omega, the critical d-in for a given --d-out, and the range of d-out for a given --d-in."),
            Options.N,
            Option.whole(
                    "count",
                    "P",
                    0,
                    Realisation.MOST_PATTERNS,
                    "With -n: the probability that so many can be stored.")
                .swept()));
    return options;
  }

  private static Consumer<Row> readable(
      PrintWriter out, Sweep sweep, String heading, List<String> keys) {
    if (!sweep.varied().isEmpty()) {
      return new TextTable(out, heading, sweep.varied(), keys);
    }
    return row -> {
      out.println(heading);
      for (String key : keys) {
        boolean counted = key.equals("alpha_c") && row.values.get(key) != null;
        String unit = counted ? " " + row.values.get("unit") + " per input" : "";
        if (!key.equals("unit")) {
          out.println(
              String.format("%-20s%s%s", key, Text.value(row.values.get(key), DIGITS), unit));
        }
      }
      Text.notes(out, row.notes());
    };
  }
}
