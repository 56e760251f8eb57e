package percap.cli.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import percap.cli.options.Command;
import percap.cli.options.CommandOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.plot.PlotFile;
import percap.ensemble.Arguments;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.records.Outcome;
import percap.internal.study.Campaign;
import percap.internal.study.Study;
import percap.io.BadFile;
import percap.io.run.StoredRun;
import percap.io.run.StoredSweep;

/**
 * {@code percap merge}.
 *
 * @param registry gives the experiment that a folder names
 */
public record MergeCommand(Function<String, Optional<Experiment<?>>> registry) implements Command {
  private static final Option<Boolean> PARTIAL =
      Option.flag("partial", "Answer even if shards are missing or unfinished.");

  @Override
  public String name() {
    return "merge";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Give the result of the instances that run folders hold.",
            "The folders may be shards, or hold different points of one sweep. They are only read.")
        .names("DIR", "1..*", "The folders that one command wrote with --out.")
        .options(
            CommandOptions.OUT.described(
                "Also put all of them in this folder, where that command can go on."),
            Options.INSTANCES.described("Use the first M (default: as many as were asked for)."),
            PARTIAL,
            CommandOptions.CURVE,
            CommandOptions.EXTRAPOLATE,
            CommandOptions.PLOT)
        .formats()
        .examples(
            "runs/shard-*",
            "runs/shard-* --out runs/all --json",
            "runs/n-* --extrapolate",
            "runs/all --partial");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    List<Path> folders = invocation.names.stream().map(Path::of).toList();
    StoredSweep stored = new StoredSweep(folders);
    Experiment<?> experiment =
        registry
            .apply(stored.command())
            .orElseThrow(() ->
                new BadFile(
                    folders.getFirst(),
                    "is of a run of %s, which this percap does not know; use a newer one"
                        .formatted(BadFile.quote(stored.command()))));
    return merge(invocation, experiment, stored);
  }

  private static <E> int merge(Invocation invocation, Experiment<E> experiment, StoredSweep stored)
      throws IOException {
    Set<String> varying = new HashSet<>(experiment.derived());
    varying.addAll(Sweep.names(experiment.varying()));
    stored.order(Sweep.order(experiment.varying()));
    List<Study<E>> studies = new ArrayList<>(stored.studies(varying, experiment::study));
    StoredRun run = new StoredRun(stored, List.copyOf(studies));
    List<Arguments> points = new ArrayList<>(stored.points());
    for (int k = 0; k < points.size(); k++) {
      Study<E> study = studies.get(k);
      int count =
          Options.INSTANCES
              .find(invocation.given)
              .orElse(run.instances(k, study.sampling().most()));
      if (count != study.sampling().most() || invocation.has(Options.INSTANCES)) {
        points.set(
            k,
            points.get(k).without(List.of("precision")).with("instances", Integer.toString(count)));
        studies.set(k, experiment.study(points.get(k)));
        study.facts().all().forEach(studies.get(k).facts()::add);
      }
    }
    Sweep sweep = Sweep.recover(points, experiment.varying());
    StudyReport<E> report =
        new StudyReport<>(
            invocation,
            experiment,
            new Experiment.Schedule<>(sweep, studies),
            PlotFile.of(invocation));
    Campaign<E> campaign = new Campaign<>(experiment.name(), studies, Long.MAX_VALUE);
    List<Outcome> usable = run.usableOutcomes();
    usable.forEach(campaign::restore);
    int leftOut = run.size() - usable.size();
    Gaps gaps = new Gaps(run, sweep, campaign.lacking());
    if (!gaps.isEmpty() && !invocation.has(PARTIAL)) {
      throw new BadFile(gaps + "; run what is lacking, or give `partial` to answer without it");
    }
    if (invocation.has(CommandOptions.OUT)) {
      run.saveIn(invocation.outputFolder("out"), studies);
    }
    int reported = campaign.concludeEarly(true, partialNote(gaps, leftOut), report);
    if (reported < studies.size()) {
      invocation.err.println(
          "percap: there is no estimate yet"
              + (reported > 0 ? " from point " + (reported + 1) + " on" : "")
              + ", since "
              + gaps);
      return ExitStatus.UNDECIDED;
    }
    int status = report.finish();
    return gaps.needsRefinement() ? ExitStatus.UNDECIDED : status;
  }

  private static String partialNote(Gaps gaps, int leftOut) {
    return "this is partial: "
        + gaps
        + (leftOut == 0
            ? ""
            : "; finished instances that overtook slower ones would bias it, and are left out (%d in all)"
                .formatted(leftOut));
  }
}
