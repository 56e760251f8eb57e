package percap.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import percap.capacity.Capacity;
import percap.capacity.Estimate;

/** {@code percap capacity}. */
final class CapacityCommand implements Command {
  @Override
  public String name() {
    return "capacity";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Measure the load at which half of an ensemble's instances can be stored.",
            "Each instance's threshold is exact, and both sides of it have a checked proof.")
        .ensemble()
        .kappa()
        .option(
            "instances", "M", "How many instances (default " + Capacity.DEFAULT_INSTANCES + ").")
        .option("precision", "SE", "Take instances until the standard error is this small.")
        .seed()
        .option("guess", "ALPHA", "The load where searches start. It changes only their speed.")
        .option(
            "max-load", "ALPHA", "The load where searches give up (default: far above capacity).")
        .execution()
        .formats()
        .sweeps()
        .examples(
            "distance --d-in 0.1 --d-out 0 -n 200 --instances 1000",
            "independent -n 100 --kappa 0.5 --precision 0.005 --json",
            "pairs --overlap -0.8:0.8:0.4 -n 50 --csv");
  }

  @Override
  public int run(Invocation invocation) {
    Sweep sweep = Sweep.of(invocation.given, "kappa", "n");
    List<Capacity> experiments = sweep.points().stream().map(Capacity::read).toList();
    List<Estimate> estimates = new ArrayList<>();
    Consumer<Row> output = Output.to(invocation, () -> readable(invocation, sweep, estimates));
    ForkJoinPool pool = invocation.pool();
    try (ProgressLine progress = new ProgressLine(invocation)) {
      Consumer<Estimate> report =
          estimate -> {
            progress.erase();
            estimates.add(estimate);
            output.accept(EstimateReport.row(estimate));
          };
      Capacity.measureAll(experiments, pool, report, progress);
    } finally {
      pool.shutdown();
    }
    boolean answered =
        estimates.stream().allMatch(e -> e.undecided() == 0 && !Double.isNaN(e.alpha()));
    return answered ? Main.ANSWERED : Main.UNDECIDED;
  }

  private static Consumer<Row> readable(
      Invocation invocation, Sweep sweep, List<Estimate> estimates) {
    if (sweep.varied().isEmpty()) {
      return _ -> EstimateReport.summarise(estimates.getLast(), invocation.out);
    }
    Capacity first = Capacity.read(sweep.points().getFirst());
    List<String> shown = new ArrayList<>(sweep.varied());
    shown.add("instances");
    String heading =
        Text.heading(first.describe(), shown) + "; " + first.ensemble().unit() + " per input";
    return new TextTable(invocation.out, heading, sweep.varied(), EstimateReport.COLUMNS);
  }
}
