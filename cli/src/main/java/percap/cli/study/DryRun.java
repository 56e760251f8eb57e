package percap.cli.study;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
import percap.capacity.CapacityStudy;
import percap.cli.Main;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.internal.study.TaskExecutor;
import percap.internal.work.CostEstimate;
import percap.internal.work.Memory;
import percap.internal.work.Time;

/** Writes what {@code capacity} would take, in place of running it. */
public final class DryRun {
  private static final List<String> COLUMNS =
      List.of("resolution", "instance_memory", "at_once", "memory", "rough_time");

  private DryRun() {}

  /** A plan that does not fit is written too, and then refused as the real run would be. */
  public static int write(
      Invocation invocation, Sweep sweep, List<CapacityStudy> plans, TaskExecutor workforce) {
    PrintWriter out = invocation.out;
    Consumer<Row> output =
        Output.to(invocation, () -> readable(out, sweep, plans.getFirst(), workforce));
    double seconds = 0;
    for (int k = 0; k < plans.size(); k++) {
      Row row = row(plans.get(k), workforce).putMissing(sweep.points().get(k));
      seconds += row.number("rough_seconds");
      output.accept(row);
    }
    if (plans.size() > 1 && !invocation.given.has("json") && !invocation.given.has("csv")) {
      Text.line(out, "in all", time(seconds, workforce));
      Output.flush(out);
    }
    plans.forEach(plan -> plan.requireFit(workforce.memory()));
    return Main.ANSWERED;
  }

  private static Row row(CapacityStudy plan, TaskExecutor workforce) {
    CostEstimate demand = plan.demand();
    long atOnce = plan.atOnce(workforce);
    double seconds =
        plan.tasks() * demand.seconds() / workforce.busy(Math.max(1, atOnce), demand.seconds());
    return new Row()
        .putOptions(plan.experiment().describe())
        .put("instance_bytes", demand.bytes())
        .put("at_once", atOnce)
        .put("bytes", Math.max(1, atOnce) * demand.bytes())
        .put("available_bytes", workforce.memory())
        .put("threads", workforce.threads())
        .put("rough_seconds", Double.parseDouble(Text.digits(seconds, 2)))
        .put("notes", plan.notes());
  }

  private static Consumer<Row> readable(
      PrintWriter out, Sweep sweep, CapacityStudy first, TaskExecutor workforce) {
    if (sweep.varied().isEmpty()) {
      return row -> {
        out.println(Text.heading(first.experiment().describe(), List.of("resolution")));
        double resolution = row.number("resolution");
        if (resolution >= 0) {
          Text.line(
              out,
              "resolution",
              resolution > 0 ? Text.exact(resolution) + " in alpha" : "exact thresholds");
        }
        Text.line(
            out,
            "memory",
            "%s an instance, %s at once; %s available"
                .formatted(
                    bytes(row, "instance_bytes"),
                    row.values.get("at_once"),
                    bytes(row, "available_bytes")));
        Text.line(out, "time", time(row.number("rough_seconds"), workforce));
        Text.notes(out, row.notes());
      };
    }
    String heading =
        Text.heading(first.describe(), sweep.unsteady())
            + "; "
            + Memory.show(workforce.memory())
            + " available";
    TextTable table = new TextTable(out, heading, sweep.varied(), COLUMNS);
    return row ->
        table.accept(
            row.put("instance_memory", bytes(row, "instance_bytes"))
                .put("memory", bytes(row, "bytes"))
                .put("rough_time", Time.show(row.number("rough_seconds"))));
  }

  private static String bytes(Row row, String key) {
    return Memory.show((long) row.number(key));
  }

  private static String time(double seconds, TaskExecutor workforce) {
    int threads = workforce.threads();
    return "roughly %s on %d thread%s"
        .formatted(Time.show(seconds), threads, threads == 1 ? "" : "s");
  }
}
