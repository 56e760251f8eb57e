package percap.cli.study;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import percap.capacity.Capacity;
import percap.capacity.CapacityStudy;
import percap.capacity.Estimate;
import percap.cli.Main;
import percap.cli.capacity.CapacityReport;
import percap.cli.options.Command;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.ensemble.Arguments;
import percap.internal.study.Campaign;
import percap.internal.study.Outcome;
import percap.io.BadFile;
import percap.io.run.StoredRun;
import percap.study.Sampling;

/** {@code percap merge}. */
public final class MergeCommand implements Command {
  @Override
  public String name() {
    return "merge";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Give the result of the instances that run folders hold, as of shards.",
            "The folders must be of the same experiments. They are only read.")
        .names("DIR", "1..*", "The folders that capacity wrote with --out.")
        .option("out", "DIR", "Also put all of them in this folder, where capacity can go on.")
        .option("instances", "M", "Use the first M (default: as many as were asked for).")
        .flag("partial", "Answer even if shards are missing or unfinished.")
        .curveAndFit()
        .plot()
        .formats()
        .examples("runs/shard-*", "runs/shard-* --out runs/all --json", "runs/all --partial");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    StoredRun stored = StoredRun.of(invocation.names.stream().map(Path::of).toList());
    List<Capacity> experiments = stored.experiments();
    if (given.has("instances")) {
      int count = given.whole("instances", 1, Sampling.MOST_INSTANCES);
      experiments = experiments.stream().map(experiment -> experiment.instances(count)).toList();
    }
    CapacityReport report =
        new CapacityReport(invocation, Sweep.recover(experiments), experiments.getFirst());
    Campaign<Estimate> campaign =
        new Campaign<>(experiments.stream().map(CapacityStudy::new).toList(), Long.MAX_VALUE);
    List<Outcome> usable = stored.usableOutcomes();
    usable.forEach(campaign::restore);
    int leftOut = stored.size() - usable.size();
    Gaps gaps =
        new Gaps(
            stored.samplings(),
            campaign.wanted(1, Sampling.MOST_INSTANCES).stream().filter(stored::lacks).toList());
    if (!gaps.isEmpty() && !given.has("partial")) {
      throw new BadFile(gaps + "; run what is lacking, or give --partial to answer without it");
    }
    if (given.has("out")) {
      stored.saveIn(invocation.outputFolder("out"), experiments);
    }
    String note =
        "this is partial: "
            + gaps
            + (leftOut == 0
                ? ""
                : "; finished instances that overtook slower ones would bias it, and are left out (%d in all)"
                    .formatted(leftOut));
    int reported = campaign.concludeEarly(true, note, report);
    if (reported < experiments.size()) {
      invocation.err.println(
          "percap: there is no estimate yet"
              + (reported > 0 ? " from point " + (reported + 1) + " on" : "")
              + ", since "
              + gaps);
      return Main.UNDECIDED;
    }
    return report.finish();
  }
}
