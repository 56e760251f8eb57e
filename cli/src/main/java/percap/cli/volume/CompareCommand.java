package percap.cli.volume;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import percap.capacity.Capacity;
import percap.capacity.Exhaustion;
import percap.cli.Main;
import percap.cli.options.Command;
import percap.cli.options.DataOptions;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Weights;
import percap.io.BadFile;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;
import percap.patterns.Patterns;
import percap.volume.Comparison;
import percap.volume.Weighing;

/** {@code percap compare}. */
public final class CompareCommand implements Command {
  @Override
  public String name() {
    return "compare";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Give the input, output and synaptic distances of two labelled data sets.",
            "Their features must be +1 or -1. The perceptron has no bias.")
        .names("FILE", "2", "The two data files.")
        .option("positive", "LABEL", "The class to set against the rest, in both files.")
        .weighing()
        .option("seed", "S", "Fixes the sampling (default 1).");
    DataOptions.declare(syntax)
        .execution()
        .formats()
        .examples("a.csv b.csv", "a.npy b.npy --weights binary --json");
  }

  @Override
  public int run(Invocation invocation) {
    Arguments given = invocation.given;
    Weighing weighing = Weighing.read(given);
    long seed = given.seed(Capacity.DEFAULT_SEED);
    var output = Output.to(invocation, () -> row -> CompareReport.print(invocation.out, row));
    ReadOptions options = ReadOptions.of(given);
    List<Dataset> data =
        invocation.names.stream().map(name -> DataFile.read(Path.of(name), options)).toList();
    String positive = positive(data, Optional.ofNullable(given.values().get("positive")));
    Patterns first = task(data.getFirst(), positive);
    Patterns second = task(data.getLast(), positive);
    if (first.dimension() != second.dimension()) {
      throw new BadFile(
          "%s has %d features, and %s has %d; they must have the same"
              .formatted(
                  data.getFirst().name(),
                  first.dimension(),
                  data.getLast().name(),
                  second.dimension()));
    }
    Comparison comparison = Comparison.of(first, second, weighing, seed);
    if (weighing.weights() == Weights.BINARY) {
      Exhaustion.requireTime(comparison.demand().seconds(), invocation.localThreads(), given);
    }
    CompareReport report = new CompareReport(data, first, second, weighing, seed);
    Row row = Execution.solve(invocation, solver -> report.row(solver, comparison.measure(solver)));
    output.accept(row);
    return row.values.get("compatible") == null ? Main.UNDECIDED : Main.ANSWERED;
  }

  /** Either of two classes will do, as long as it is the same in both files. */
  private static String positive(List<Dataset> data, Optional<String> asked) {
    if (asked.isPresent()) {
      try {
        return data.getFirst().positive(asked);
      } catch (BadParameter _) {
        return data.getLast().positive(asked);
      }
    }
    List<String> classes = data.stream().flatMap(it -> it.classes().stream()).distinct().toList();
    if (classes.size() > 2) {
      throw new BadParameter(
          "positive",
          "is required, since the files have %d classes between them".formatted(classes.size()));
    }
    return classes.getLast();
  }

  private static Patterns task(Dataset data, String positive) {
    double[] row = new double[data.samples().dimension()];
    for (int i = 0; i < data.samples().count(); i++) {
      data.samples().row(i, row);
      for (int j = 0; j < row.length; j++) {
        if (Math.abs(row[j]) != 1) {
          throw new BadFile(
              "%s: sample %d has %s as feature %d; compare takes only +1 and -1%s"
                  .formatted(
                      data.name(),
                      i + 1,
                      BadParameter.show(row[j]),
                      j + 1,
                      row[j] == 0 ? ", so write 0 as -1" : ""));
        }
      }
    }
    int chosen = data.classes().indexOf(positive);
    return data.samples()
        .labelled(Arrays.stream(data.classOf()).map(index -> index == chosen ? 1 : -1).toArray());
  }
}
