package percap.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.io.BadFile;
import percap.io.data.DataFile;
import percap.io.data.Dataset;
import percap.io.data.ReadOptions;
import percap.proof.Problem;
import percap.run.Solver;
import percap.solver.TooLarge;

/** {@code percap separable}. */
final class SeparableCommand implements Command {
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
    DataOptions.declare(syntax)
        .execution()
        .formats()
        .examples(
            "cells.csv --label type --positive basket --margin", "layers.npz --array fc2 --json");
  }

  @Override
  public int run(Invocation invocation) {
    Arguments given = invocation.given;
    if (invocation.names.size() > 1) {
      throw new BadParameter("name", "of only one file may be given");
    }
    double kappa = BadParameter.within("kappa", given.number("kappa", 0), 0, 1e100);
    int threads = invocation.threads().orElse(Runtime.getRuntime().availableProcessors());
    var output = Output.to(invocation, () -> row -> SeparableReport.print(invocation.out, row));
    Dataset data = DataFile.read(Path.of(invocation.names.getFirst()), ReadOptions.of(given));
    Optional<String> positive = Optional.ofNullable(given.values().get("positive"));
    Problem problem =
        new Problem(
            data.samples().labelled(data.signs(positive)),
            data.samples().count(),
            kappa,
            !given.has("no-bias"));
    ProgressLine progress = new ProgressLine(invocation);
    Row row;
    try (ForkJoinPool pool = new ForkJoinPool(threads)) {
      Solver solver = Solver.on(pool).withProgress(progress::showActivity);
      row =
          SeparableReport.solve(
              solver, problem, given.has("margin"), data, data.positive(positive));
    } catch (TooLarge | OutOfMemoryError e) {
      throw new BadFile(
          "%s: %s; use fewer rows or features, or a larger heap, as in PERCAP_JAVA_OPTS=-Xmx16g"
              .formatted(
                  data.name(),
                  e instanceof TooLarge
                      ? e.getMessage()
                      : "the search needs more memory than is free"));
    } finally {
      progress.erase();
    }
    output.accept(row);
    return row.values.get("separable") == null ? Main.UNDECIDED : Main.ANSWERED;
  }
}
