package percap.cli.data;

import java.nio.file.Path;
import java.util.Optional;
import percap.cli.Main;
import percap.cli.options.Command;
import percap.cli.options.DataOptions;
import percap.cli.options.Invocation;
import percap.cli.options.RankOption;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;
import percap.patterns.Samples;
import percap.proof.Problem;

/** {@code percap separable}. */
public final class SeparableCommand implements Command {
  @Override
  public String name() {
    return "separable";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description("Decide, with a proof, whether a plane separates the classes in a data file.")
        .names("FILE", "1", "A table, or a libsvm, .npy, .npz, MAT or HDF5 file; - for stdin.")
        .option(
            "positive", "LABEL", "The class to set against the rest (default: the later of two).")
        .flag("no-bias", "The plane must pass through the origin.")
        .flag("margin", "Also find the largest margin, its weights and its support rows.")
        .kappa();
    RankOption.declare(DataOptions.declare(syntax))
        .execution()
        .formats()
        .examples(
            "cells.csv --label type --positive basket --margin", "layers.npz --array fc2 --json");
  }

  @Override
  public int run(Invocation invocation) {
    Arguments given = invocation.given;
    double kappa = BadParameter.within("kappa", given.number("kappa", 0), 0, 1e100);
    var output = Output.to(invocation, () -> row -> SeparableReport.print(invocation.out, row));
    Dataset data = DataFile.read(Path.of(invocation.names.getFirst()), ReadOptions.of(given));
    Optional<String> positive = Optional.ofNullable(given.values().get("positive"));
    Samples samples = RankOption.samples(data, given);
    Problem problem =
        Problem.of(samples.labelled(data.signs(positive)))
            .withKappa(kappa)
            .withBias(!given.has("no-bias"));
    SeparableAnswer answer =
        Execution.solve(
            invocation,
            solver -> SeparableAnswer.find(solver, samples, problem, given.has("margin")));
    output.accept(SeparableReport.row(answer, problem, data, data.positive(positive)));
    return answer.isUndecided() ? Main.UNDECIDED : Main.ANSWERED;
  }
}
