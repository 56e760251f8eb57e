package percap.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.cli.plot.Figure;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;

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
            "By default each instance's threshold is exact, with a checked proof each side.")
        .ensemble()
        .kappa()
        .option(
            "instances", "M", "How many instances (default " + Capacity.DEFAULT_INSTANCES + ").")
        .option("precision", "SE", "Take instances until the standard error is this small.")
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
            "guess",
            "ALPHA",
            "The load where certified searches start. It changes only their speed.")
        .option("max-load", "ALPHA", "The load where they give up (default: far above capacity).")
        .flag("curve", "Give the whole curve against the load, beside the exact law.")
        .flag("extrapolate", "Fit alpha + b/N over a sweep in -n.")
        .plot()
        .execution()
        .formats()
        .sweeps()
        .examples(
            "distance --d-in 0.1 --d-out 0 -n 200 --instances 1000",
            "independent -n 100 --kappa 0.5 --precision 0.005 --json",
            "pairs --overlap -0.8:0.8:0.4 -n 50 --plot pairs.png",
            "tuples --size 3 --overlap 0.5 -n 20 --curve --csv",
            "biased --label-bias 0.6 -n 25,50,100 --extrapolate",
            "sequence -n 50 --method perceptron --max-epochs 100");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    Sweep sweep = Sweep.ofExperiments(given);
    List<Capacity> experiments = sweep.points().stream().map(Capacity::read).toList();
    CapacityReport report = new CapacityReport(invocation, sweep, fitted(given, sweep));
    Optional<PlotFile> plot = PlotFile.of(invocation);
    int status = invocation.measure(experiments, report);
    if (plot.isPresent()) {
      plot.get().draw(figure(given, sweep, report.estimates));
    }
    return status;
  }

  /** The number of values of N in each fit, or 0. N changes fastest, so they are consecutive. */
  private static int fitted(Arguments given, Sweep sweep) {
    if (!given.has("extrapolate")) {
      return 0;
    }
    given.either("extrapolate", "curve");
    if (given.number("instances", 2) < 2) {
      throw new BadParameter("extrapolate", "needs standard errors, so at least 2 --instances");
    }
    List<Arguments> series =
        Sweep.of(sweep.points().getFirst().with("n", given.text("n")), "n").points();
    if (series.size() < 2
        || series.stream().map(Arguments::dimension).distinct().count() < series.size()) {
      throw new BadParameter(
          "extrapolate", "needs two or more different values of -n, as in -n 50,100,200");
    }
    return series.size();
  }

  private static Figure figure(Arguments given, Sweep sweep, List<Estimate> estimates) {
    if (given.has("curve") || sweep.varied().isEmpty()) {
      return CurvePlot.of(sweep, estimates);
    }
    return given.has("extrapolate")
        ? new SweepPlot(sweep, "n").extrapolations(estimates)
        : SweepPlot.of(sweep).capacities(estimates);
  }
}
