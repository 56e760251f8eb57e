package percap.cli.capacity;

import java.util.List;
import java.util.Set;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.capacity.Method;
import percap.cli.options.CommandOptions;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.plot.SweepPlot;
import percap.cli.study.Experiment;
import percap.cli.study.View;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.study.Study;

/** {@code percap capacity}. */
public final class CapacityExperiment implements Experiment<Estimate> {
  private static final Option<Boolean> VARIANCE =
      Option.flag(
          "variance",
          "Make the default resolution a fixed one, so that exact thresholds give their variance.");

  @Override
  public String name() {
    return "capacity";
  }

  @Override
  public void introduce(Syntax syntax) {
    syntax
        .description(
            "Measure the load at which half of an ensemble's instances can be stored.",
            "Each instance's threshold is exact up to N = 10000 and bracketed beyond, with a checked proof on each side.")
        .ensemble()
        .examples(
            "distance --d-in 0.1 --d-out 0 -n 200 --instances 1000",
            "independent -n 100 --kappa 0.5 --precision 0.005 --json",
            "pairs --overlap -0.8:0.8:0.4 -n 50 --plot pairs.png",
            "tuples --size 3 --overlap 0.5 -n 20 --curve --csv",
            "biased --label-bias 0.6 -n 25,50,100 --extrapolate",
            "sequence -n 50 --method perceptron --max-epochs 100",
            "independent --weights binary -n 15,21,27 --instances 500",
            "independent -n 100 --instances 20 --proofs proofs",
            "independent -n 20000 --instances 10 --dry-run",
            "independent -n 500 --shard 0/4 --out runs/shard-0");
  }

  @Override
  public String sample() {
    return "distance --d-in 0.25 --d-out 0 -n 8,16";
  }

  @Override
  public List<Option<?>> options() {
    return Catalogue.options(
        Options.KAPPA,
        Options.WEIGHTS,
        Options.MAX_HOURS,
        Options.RESOLUTION,
        VARIANCE,
        Options.METHOD,
        Options.MAX_EPOCHS,
        Options.GUESS,
        Options.MAX_LOAD,
        Options.SEED,
        CommandOptions.PROOFS);
  }

  @Override
  public Study<Estimate> study(Arguments point) {
    Capacity experiment = Capacity.read(point);
    if (CommandOptions.PROOFS.isIn(point) && !(experiment.method() instanceof Method.Certified)) {
      throw new BadParameter(
          "proofs", "works only with `method=certified`: the others prove no threshold");
    }
    if (VARIANCE.isIn(point)
        && experiment.method() instanceof Method.Certified it
        && it.adaptive()) {
      throw new BadParameter(
          "variance", "needs every threshold, so it cannot have `resolution=adaptive`");
    }
    boolean open =
        !Options.RESOLUTION.isIn(point)
            && !CommandOptions.CURVE.isIn(point)
            && !VARIANCE.isIn(point);
    return open ? DefaultResolution.choose(experiment) : Study.of(experiment);
  }

  /** A plot that has no axis to sweep along shows the curve. */
  @Override
  public Schedule<Estimate> schedule(Invocation invocation, Sweep sweep) {
    boolean curve =
        invocation.has(CommandOptions.PLOT)
            && !invocation.has(CommandOptions.EXTRAPOLATE)
            && SweepPlot.of(sweep).isEmpty();
    return new Schedule<>(
        sweep,
        sweep.points().stream()
            .map(point -> study(curve ? point.with(CommandOptions.CURVE.name(), "true") : point))
            .toList());
  }

  @Override
  public View<Estimate> view() {
    return new CapacityView();
  }

  /** The default resolution follows from N. */
  @Override
  public Set<String> derived() {
    return Set.of(Options.RESOLUTION.name());
  }
}
