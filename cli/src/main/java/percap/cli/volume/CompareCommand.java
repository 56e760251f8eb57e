package percap.cli.volume;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import percap.cli.options.Command;
import percap.cli.options.DataOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Budget;
import percap.internal.options.Options;
import percap.internal.weights.WeightKind;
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
        .options(
            DataOptions.POSITIVE.described("The class to set against the rest, in both files."),
            Options.WEIGHTS,
            Options.KAPPA.single(),
            Options.BETA.single(),
            Options.EFFORT,
            Options.MAX_HOURS,
            Options.SEED.single().described("Fixes the sampling (default 1)."))
        .options(DataOptions.READING)
        .execution()
        .formats()
        .examples("a.csv b.csv", "a.npy b.npy --weights binary --json");
  }

  @Override
  public int run(Invocation invocation) {
    Arguments given = invocation.given;
    Weighing weighing = Weighing.read(given);
    long seed = Options.SEED.read(given);
    var output = Output.to(invocation, () -> row -> CompareReport.print(invocation.out, row));
    ReadOptions options = ReadOptions.of(given);
    List<Dataset> data =
        invocation.names.stream().map(name -> DataFile.read(Path.of(name), options)).toList();
    String positive = positive(data, DataOptions.POSITIVE.find(given));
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
    if (WeightKind.of(weighing.weights()).isExhaustive()) {
      Budget.requireTime(comparison.coreSeconds(), invocation.localThreads(), given);
    }
    CompareAnswer answer =
        Execution.solve(
            invocation, solver -> CompareAnswer.find(solver, comparison, first, second));
    Row row = new CompareReport(data, weighing, seed).row(answer);
    output.accept(row);
    return row.values.get("compatible") == null ? ExitStatus.UNDECIDED : ExitStatus.ANSWERED;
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
    DataOptions.requireSigns(data, "compare takes");
    int chosen = data.classes().indexOf(positive);
    return data.samples()
        .labelled(Arrays.stream(data.classOf()).map(index -> index == chosen ? 1 : -1).toArray());
  }
}
