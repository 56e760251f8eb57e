package percap.cli.volume;

import java.io.IOException;
import java.util.List;
import percap.cli.Main;
import percap.cli.options.Command;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.output.Text;
import percap.cli.study.Execution;
import percap.cli.study.StudyReport;
import percap.cli.volume.TransferView.Result;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.volume.Transfer;

/** {@code percap transfer}. */
public final class TransferExperiment implements Command {
  @Override
  public String name() {
    return "transfer";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Learn one set, and find how many of a nearby set's patterns get another label.",
            "It predicts that for a typical solution and for the one of largest margin; with -n it measures too.")
        .option("d-in", "D", "The share of inputs in which partners differ.")
        .option("alpha", "A", "The patterns learned for each input, below 2.")
        .option("n", "N", "Also measure, with this number of inputs.")
        .option("inputs", "KIND", "binary (default) or gaussian.")
        .sampling()
        .seed()
        .plot()
        .runFolder()
        .execution()
        .formats()
        .sweeps()
        .examples(
            "--d-in 0.1 --alpha 1 -n 200",
            "--d-in 0.05,0.1,0.25 --alpha 0.1:1.9:0.2 --plot transfer.png");
  }

  public static Sweep sweep(Arguments given) {
    return Sweep.of(given, "alpha", "n");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    Sweep sweep = sweep(given);
    if (!given.has("n")) {
      return predict(invocation, sweep);
    }
    List<Transfer> experiments = sweep.points().stream().map(Transfer::read).toList();
    var studies = experiments.stream().map(Transfer::study).toList();
    String heading = Text.heading(name(), experiments.getFirst().describe(), sweep.varied());
    StudyReport<Result> report = new StudyReport<>(invocation, sweep, heading, new TransferView());
    try (Execution execution = new Execution(invocation)) {
      return execution.runStoppably(name(), studies, it -> report.accept(Result.measured(it)))
          ? report.finish()
          : Main.FAILED;
    }
  }

  private int predict(Invocation invocation, Sweep sweep) throws IOException {
    List<Result> results = sweep.points().stream().map(Result::predicted).toList();
    for (String option : List.of("inputs", "instances", "precision", "out")) {
      if (invocation.given.has(option)) {
        throw new BadParameter(option, "needs -n, the number of inputs to measure with");
      }
    }
    if (invocation.given.has("plot") && sweep.varied().isEmpty()) {
      throw new BadParameter("plot", "needs -n, or a list or range, as in --alpha 0.1:1.9:0.1");
    }
    String heading = Text.heading(name(), results.getFirst().question(), sweep.varied());
    StudyReport<Result> report = new StudyReport<>(invocation, sweep, heading, new TransferView());
    results.forEach(report);
    return report.finish();
  }
}
