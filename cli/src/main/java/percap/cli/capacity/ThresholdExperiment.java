package percap.cli.capacity;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import percap.capacity.FileCapacityStudy;
import percap.cli.Main;
import percap.cli.options.Command;
import percap.cli.options.DataOptions;
import percap.cli.options.Invocation;
import percap.cli.options.RankOption;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.io.BadFile;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;

/** {@code percap threshold}. */
public final class ThresholdExperiment implements Command {
  @Override
  public String name() {
    return "threshold";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Measure the capacity of instances that were generated elsewhere.",
            "Each file's threshold is the first count of its rows that cannot be stored with no bias.")
        .names("FILE", "1..*", "A file for each instance, all with as many features.")
        .option("positive", "LABEL", "The class that gets +1, where there are more than two.")
        .kappa();
    RankOption.declare(DataOptions.declare(syntax))
        .flag("curve", "Give the whole curve against the load.")
        .plot()
        .execution()
        .formats()
        .examples("instance-*.npy", "instance-*.csv --kappa 0.5 --json");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    ReadOptions options = ReadOptions.of(given);
    List<Path> files = invocation.names.stream().map(Path::of).toList();
    Optional<String> positive = Optional.ofNullable(given.values().get("positive"));
    Dataset first = DataFile.read(files.getFirst(), options);
    int features = first.samples().dimension();
    Map<Integer, List<String>> notes = new ConcurrentSkipListMap<>();
    IntFunction<FileCapacityStudy.Instance> instances =
        number -> {
          Dataset data = number == 0 ? first : DataFile.read(files.get(number), options);
          if (data.samples().dimension() != features) {
            throw new BadFile(
                files.get(number),
                "has %d features, but %s has %d; give the files of one N at a time"
                    .formatted(data.samples().dimension(), files.getFirst(), features));
          }
          String prefix = files.size() > 1 ? data.name() + ": " : "";
          notes.put(number, data.notes().stream().map(note -> prefix + note).toList());
          return new FileCapacityStudy.Instance(
              RankOption.samples(data, given), data.signs(positive));
        };
    FileCapacityStudy study =
        new FileCapacityStudy(
            files.size(),
            instances,
            given.number("kappa", 0),
            () -> notes.values().stream().flatMap(List::stream).toList());
    Sweep single = Sweep.recover(List.of(study.experiment()));
    CapacityReport report = new CapacityReport(invocation, single, study.experiment());
    report.addKeys(row -> row.put("rank", RankOption.value(study.rank())));
    try (Execution execution = new Execution(invocation)) {
      return execution.runStoppably(name(), List.of(study), report) ? report.finish() : Main.FAILED;
    }
  }
}
