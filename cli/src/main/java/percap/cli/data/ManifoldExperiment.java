package percap.cli.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import percap.capacity.Capacity;
import percap.cli.Main;
import percap.cli.options.Command;
import percap.cli.options.DataOptions;
import percap.cli.options.Invocation;
import percap.cli.options.RankOption;
import percap.cli.options.Syntax;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.internal.study.Study;
import percap.io.BadFile;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;
import percap.manifold.ManifoldEstimate;
import percap.manifold.Manifolds;
import percap.study.Sampling;

/** {@code percap manifolds}. */
public final class ManifoldExperiment implements Command {
  @Override
  public String name() {
    return "manifolds";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Measure the capacity of labelled point clouds, by random dichotomies and projections.",
            "Each trial's critical dimension is exact, with a checked proof on each side.")
        .names(
            "FILE",
            "1..*",
            "Data files. Each of their arrays gives a result, from the same dichotomies.")
        .option("trials", "M", "How many dichotomies (default " + Manifolds.DEFAULT_TRIALS + ").")
        .option("precision", "SE", "Take trials until the capacity's standard error is this small.")
        .option("per-class", "K", "Use at most so many rows of each class, drawn at random.")
        .flag("shuffle-labels", "The control: deal the classes out to the rows at random.")
        .option(
            "seed", "S", "Fixes the dichotomies, the projections and any subsample (default 1).");
    RankOption.declare(DataOptions.declare(syntax))
        .plot()
        .option("out", "DIR", "Store each trial here as it finishes. The same command resumes.")
        .execution()
        .formats()
        .examples(
            "faces.mat --trials 30",
            "layers.npz --array conv1,conv2,fc --per-class 20 --plot layers.png");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    ManifoldView report = new ManifoldView(invocation);
    ReadOptions options = ReadOptions.of(given);
    List<Study<ManifoldEstimate>> studies = new ArrayList<>();
    for (String file : invocation.names) {
      for (Supplier<Dataset> source : DataFile.list(Path.of(file), options)) {
        Dataset data = source.get();
        studies.add(experiment(data, given).study(data.name()));
        report.expect(data);
      }
    }
    try (Execution execution = new Execution(invocation)) {
      return execution.runStoppably(name(), studies, report) ? report.finish() : Main.FAILED;
    }
  }

  private static Manifolds experiment(Dataset data, Arguments given) {
    if (data.classes().size() < 2) {
      throw new BadFile(
          data.name() + ": " + data.label() + " has one class; a dichotomy needs two or more");
    }
    Manifolds experiment =
        Manifolds.of(RankOption.samples(data, given), data.classOf())
            .seed(given.seed(Capacity.DEFAULT_SEED));
    if (given.has("per-class")) {
      experiment = experiment.perClass(given.whole("per-class", 1, Integer.MAX_VALUE));
    }
    if (given.has("shuffle-labels")) {
      experiment = experiment.shuffled();
    }
    if (!given.has("trials") && !given.has("precision")) {
      return experiment;
    }
    return given.either("trials", "precision").equals("trials")
        ? experiment.trials(given.whole("trials", 1, Sampling.MOST_INSTANCES))
        : experiment.precision(given.number("precision"));
  }
}
