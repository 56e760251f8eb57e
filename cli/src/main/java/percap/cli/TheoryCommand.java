package percap.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import percap.capacity.Forecast;

/** {@code percap theory}. */
final class TheoryCommand implements Command {
  private static final int DIGITS = 10;

  @Override
  public String name() {
    return "theory";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Compute an ensemble's capacity for N -> infinity.",
            "With -n and kappa = 0, also the law of the threshold at that N.")
        .ensemble()
        .kappa()
        .option("count", "P", "With -n: the probability that so many can be stored.")
        .formats()
        .sweeps()
        .examples(
            "distance --d-in 0.1 --d-out 0",
            "pairs --overlap -0.5 --kappa 0:2:0.5 --csv",
            "independent -n 200 --count 380");
  }

  @Override
  public int run(Invocation invocation) {
    Sweep sweep = Sweep.of(invocation.given, "kappa", "n", "count");
    List<Forecast> forecasts = sweep.points().stream().map(Forecast::of).toList();
    Consumer<Row> output =
        Output.to(invocation, () -> readable(invocation.out, sweep, forecasts.getFirst()));
    for (Forecast forecast : forecasts) {
      Row row = new Row().putOptions(forecast.question());
      forecast.answers().forEach(row::put);
      output.accept(row.put("notes", forecast.notes()));
    }
    return Main.ANSWERED;
  }

  private static Consumer<Row> readable(PrintWriter out, Sweep sweep, Forecast first) {
    String heading = Text.heading(first.question(), sweep.varied());
    List<String> keys = new ArrayList<>(first.answers().keySet());
    if (!sweep.varied().isEmpty()) {
      return new TextTable(out, heading, sweep.varied(), keys);
    }
    keys.remove("unit");
    return row -> {
      out.println(heading);
      for (String key : keys) {
        String unit = key.equals("alpha_c") ? " " + row.values.get("unit") + " per input" : "";
        out.println(String.format("%-20s%s%s", key, Text.value(row.values.get(key), DIGITS), unit));
      }
      Text.notes(out, first.notes());
    };
  }
}
