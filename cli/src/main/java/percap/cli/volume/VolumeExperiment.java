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
import percap.ensemble.Arguments;
import percap.volume.Volume;
import percap.volume.VolumeEstimate;

/** {@code percap volume}. */
public final class VolumeExperiment implements Command {
  @Override
  public String name() {
    return "volume";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Measure the volume of solutions at a load, and for two sets their synaptic distance.",
            "Binary weights are counted exactly, and spherical ones sampled.")
        .ensemble()
        .option("alpha", "A", "The load, in the ensemble's unit for each input.")
        .weighing()
        .sampling()
        .seed()
        .plot()
        .runFolder()
        .execution()
        .formats()
        .sweeps()
        .examples(
            "independent -n 50 --alpha 1",
            "distance --d-in 0.1:0.5:0.1 --d-out 0 -n 40 --alpha 0.5 --instances 20 --plot omega.png",
            "independent -n 25 --alpha 0.8 --weights binary --beta 1,2,4 --json");
  }

  public static Sweep sweep(Arguments given) {
    return Sweep.of(given, "kappa", "beta", "alpha", "n");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Sweep sweep = sweep(invocation.given);
    List<Volume> experiments = sweep.points().stream().map(Volume::read).toList();
    var studies = experiments.stream().map(Volume::study).toList();
    String heading = Text.heading(experiments.getFirst().describe(), sweep.unsteady());
    StudyReport<VolumeEstimate> report =
        new StudyReport<>(invocation, sweep, heading, new VolumeView());
    try (Execution execution = new Execution(invocation)) {
      return execution.runStoppably(name(), studies, report) ? report.finish() : Main.FAILED;
    }
  }
}
