package percap.cli.data;

import java.nio.file.Path;
import java.util.Optional;
import percap.cli.options.Command;
import percap.cli.options.DataOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;
import percap.patterns.Samples;
import percap.proof.Problem;

/** {@code percap separable}. */
public final class SeparableCommand implements Command {
  private static final Option<Boolean> NO_BIAS =
      Option.flag("no-bias", "The plane must pass through the origin.");
  private static final Option<Boolean> MARGIN =
      Option.flag("margin", "Also find the largest margin, its weights and its support rows.");

  @Override
  public String name() {
    return "separable";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description("Decide, with a proof, whether a plane separates the classes in a data file.")
        .names("FILE", "1", "A table, or a libsvm, .npy, .npz, MAT or HDF5 file; - for stdin.")
        .options(DataOptions.after(DataOptions.POSITIVE, NO_BIAS, MARGIN, Options.DATA_KAPPA))
        .execution()
        .formats()
        .examples(
            "cells.csv --label type --positive basket --margin", "layers.npz --array fc2 --json");
  }

  @Override
  public int run(Invocation invocation) {
    Arguments given = invocation.given;
    double kappa = Options.DATA_KAPPA.read(given);
    var output = Output.to(invocation, () -> row -> SeparableReport.print(invocation.out, row));
    Dataset data = DataFile.read(Path.of(invocation.names.getFirst()), ReadOptions.of(given));
    Optional<String> positive = DataOptions.POSITIVE.find(given);
    Samples samples = DataOptions.samples(data, given);
    Problem problem =
        Problem.of(samples.labelled(data.signs(positive)))
            .withKappa(kappa)
            .withBias(!NO_BIAS.read(given));
    SeparableAnswer answer =
        Execution.solve(
            invocation,
            solver -> SeparableAnswer.find(solver, samples, problem, MARGIN.read(given)));
    output.accept(SeparableReport.row(answer, problem, data, data.positive(positive)));
    return answer.isUndecided() ? ExitStatus.UNDECIDED : ExitStatus.ANSWERED;
  }
}
