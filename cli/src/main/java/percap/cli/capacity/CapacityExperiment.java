package percap.cli.capacity;

import java.io.IOException;
import java.util.List;
import percap.capacity.Capacity;
import percap.capacity.CapacityStudy;
import percap.cli.Main;
import percap.cli.options.Command;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.study.DryRun;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;

/** {@code percap capacity}. */
public final class CapacityExperiment implements Command {
  @Override
  public String name() {
    return "capacity";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Measure the load at which half of an ensemble's instances can be stored.",
            "Each instance's threshold is exact up to N = 10000 and bracketed beyond, with a checked proof on each side.")
        .ensemble()
        .kappa()
        .weights()
        .maxHours()
        .sampling()
        .option(
            "resolution",
            "DALPHA",
            "The widest bracket, in alpha, that will do; 0 demands exact thresholds.")
        .seed()
        .option(
            "method",
            "NAME",
            "certified (default); perceptron, Borra's lower bound; or learning-time, Lopez's extrapolation.")
        .option(
            "max-epochs",
            "E",
            "Where the perceptron rule gives up (default 1000; 10000 for learning-time).")
        .option(
            "guess", "ALPHA", "The load where certified searches start. It changes no threshold.")
        .option("max-load", "ALPHA", "The load where they give up (default: far above capacity).")
        .curveAndFit()
        .plot()
        .runFolder()
        .option("shard", "I/K", "Take only the instances that are I modulo K, for merge to join.")
        .flag("dry-run", "Show the memory, the resolution and a rough time, and stop.")
        .execution()
        .formats()
        .sweeps()
        .examples(
            "distance --d-in 0.1 --d-out 0 -n 200 --instances 1000",
            "independent -n 100 --kappa 0.5 --precision 0.005 --json",
            "pairs --overlap -0.8:0.8:0.4 -n 50 --plot pairs.png",
            "tuples --size 3 --overlap 0.5 -n 20 --curve --csv",
            "biased --label-bias 0.6 -n 25,50,100 --extrapolate",
            "sequence -n 50 --method perceptron --max-epochs 100",
            "independent --weights binary -n 15,21,27 --instances 500",
            "independent -n 20000 --instances 10 --dry-run",
            "independent -n 500 --shard 0/4 --out runs/shard-0");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    Sweep sweep = Sweep.ofExperiments(given);
    List<Capacity> experiments = sweep.points().stream().map(Capacity::read).toList();
    List<CapacityStudy> plans = experiments.stream().map(CapacityStudy::new).toList();
    CapacityReport report = new CapacityReport(invocation, sweep, experiments.getFirst());
    try (Execution execution = new Execution(invocation)) {
      if (given.has("dry-run")) {
        return DryRun.write(invocation, sweep, plans, execution.workforce);
      }
      return execution.runStoppably(name(), plans, report) ? report.finish() : Main.FAILED;
    }
  }
}
