package percap.cli.study;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Consumer;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.ensemble.Arguments;
import percap.internal.study.Study;
import percap.internal.study.TaskExecutor;
import percap.internal.work.CostEstimate;
import percap.internal.work.Memory;
import percap.internal.work.Time;

/** Writes what studies would take, in place of running them. */
final class DryRun {
  private static final List<String> COLUMNS =
      List.of("resolution", "instance_memory", "at_once", "memory", "rough_time", "name");

  private DryRun() {}

  /** A plan that does not fit is written too, and then refused as the real run would be. */
  static <E> int write(
      Invocation invocation, String name, Experiment.Schedule<E> schedule, TaskExecutor executor) {
    PrintWriter out = invocation.out;
    Sweep sweep = schedule.sweep();
    List<Study<E>> plans = schedule.studies();
    Consumer<Row> output =
        Output.to(invocation, () -> readable(out, name, sweep, plans.getFirst(), executor));
    double seconds = 0;
    for (int k = 0; k < plans.size(); k++) {
      Row row = row(sweep.points().get(k), plans.get(k), executor);
      seconds += row.number("rough_seconds");
      output.accept(row);
    }
    if (plans.size() > 1 && !invocation.given.has("json") && !invocation.given.has("csv")) {
      Text.line(out, "in all", time(seconds, executor));
      Output.flush(out);
    }
    plans.forEach(plan -> plan.requireFit(executor.memory()));
    return ExitStatus.ANSWERED;
  }

  private static Row row(Arguments point, Study<?> plan, TaskExecutor executor) {
    CostEstimate cost = plan.cost();
    long atOnce = plan.atOnce(executor);
    double seconds = plan.coreSeconds() / executor.busy(Math.max(1, atOnce), cost.seconds());
    return StudyRows.parameters(point, plan)
        .put("instance_bytes", cost.bytes())
        .put("at_once", atOnce)
        .put("bytes", Math.max(1, atOnce) * cost.bytes())
        .put("available_bytes", executor.memory())
        .put("threads", executor.threads())
        .put("rough_seconds", Double.parseDouble(Text.digits(seconds, 2)))
        .put("notes", plan.notes());
  }

  private static Consumer<Row> readable(
      PrintWriter out, String name, Sweep sweep, Study<?> first, TaskExecutor executor) {
    if (sweep.points().size() == 1) {
      return row -> {
        out.println(Text.heading(name, first.parameters(), List.of("resolution")));
        double resolution = row.number("resolution");
        if (row.values.get("resolution") instanceof String word) {
          Text.line(out, "resolution", word);
        } else if (resolution >= 0) {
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
        Text.line(out, "time", time(row.number("rough_seconds"), executor));
        Text.notes(out, row.notes());
      };
    }
    String heading =
        Text.heading(name, first.parameters(), sweep.unsteady())
            + "; "
            + Memory.show(executor.memory())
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

  private static String time(double seconds, TaskExecutor executor) {
    int threads = executor.threads();
    return "roughly %s on %d thread%s"
        .formatted(Time.show(seconds), threads, threads == 1 ? "" : "s");
  }
}
