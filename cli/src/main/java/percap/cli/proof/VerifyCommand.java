package percap.cli.proof;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import percap.cli.options.Command;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.ProgressLine;
import percap.cli.output.Row;
import percap.cli.proof.Verifier.Finding;
import percap.io.BadFile;
import percap.io.proof.ProofFolder;

/** {@code percap verify}. */
public final class VerifyCommand implements Command {
  @Override
  public String name() {
    return "verify";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Check the proofs that capacity --proofs wrote.",
            "It draws the patterns again and uses no solver. The status is 3 if any file fails.")
        .names("DIR", "1", "The folder of proofs.")
        .execution()
        .formats()
        .examples("proofs", "proofs --json");
  }

  @Override
  public int run(Invocation invocation) {
    Path folder = Path.of(invocation.names.getFirst());
    List<Path> files = ProofFolder.files(folder);
    VerifyReport report = new VerifyReport();
    Consumer<Row> output = Output.to(invocation, () -> _ -> report.print(invocation.out));
    check(files, invocation, report);
    if (report.isEmpty()) {
      throw new BadFile(
          folder,
          "it has no files named point-P-instance-I.npz; capacity writes them with `proofs`");
    }
    output.accept(report.row(invocation.given.has("csv")));
    return report.hasFailures() ? ExitStatus.UNDECIDED : ExitStatus.ANSWERED;
  }

  /** The threads may wait for memory, so they are not those of a pool that steals work. */
  private static void check(List<Path> files, Invocation invocation, VerifyReport report) {
    Verifier verifier = new Verifier();
    ProgressLine progress = new ProgressLine(invocation);
    ExecutorService pool = Executors.newFixedThreadPool(invocation.localThreads());
    try {
      List<CompletableFuture<Finding>> pending =
          files.stream()
              .map(file -> CompletableFuture.supplyAsync(() -> verifier.check(file), pool))
              .toList();
      for (int done = 0; done < files.size(); done++) {
        progress.showActivity(done + " of " + files.size() + " files checked");
        report.add(pending.get(done).get());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } finally {
      pool.shutdownNow();
      progress.erase();
    }
  }
}
