package percap.cli.study;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import percap.cli.options.Command;
import percap.cli.options.CommandOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.plot.PlotFile;
import percap.internal.options.Options;

/** The command of any {@link Experiment}. */
public record StudyCommand<E>(Experiment<E> experiment) implements Command {
  @Override
  public String name() {
    return experiment.name();
  }

  @Override
  public void declare(Syntax syntax) {
    syntax.options(experiment.options()).options(experiment.count(), Options.PRECISION);
    if (experiment.view().curves().isPresent()) {
      syntax.options(CommandOptions.CURVE);
    }
    if (experiment.view().limits().isPresent()) {
      syntax.options(CommandOptions.EXTRAPOLATE);
    }
    syntax
        .options(CommandOptions.PLOT, CommandOptions.OUT, Options.SHARD, CommandOptions.DRY_RUN)
        .execution()
        .formats();
    experiment.introduce(syntax);
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Sweep sweep = Sweep.of(invocation.given, experiment.options());
    OptionalInt answered = experiment.answerAtOnce(invocation, sweep);
    if (answered.isPresent()) {
      return answered.getAsInt();
    }
    // Reading files can take long, so a plot that cannot be drawn is refused first.
    Optional<PlotFile> plot = PlotFile.of(invocation);
    Experiment.Schedule<E> schedule = experiment.schedule(invocation, sweep);
    for (int k = 0; k < schedule.studies().size(); k++) {
      StudyRows.rememberOptions(schedule.sweep().points().get(k), schedule.studies().get(k));
    }
    StudyReport<E> report = new StudyReport<>(invocation, experiment, schedule, plot);
    try (Execution execution = new Execution(invocation)) {
      if (invocation.has(CommandOptions.DRY_RUN)) {
        return DryRun.write(invocation, name(), schedule, execution.executor);
      }
      return execution.runStoppably(name(), schedule.studies(), report)
          ? report.finish()
          : ExitStatus.FAILED;
    }
  }
}
