package percap.cli.study;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.Function;
import percap.cli.options.Invocation;
import percap.cli.output.Output;
import percap.cli.output.ProgressLine;
import percap.internal.options.Budget;
import percap.internal.study.Campaign;
import percap.internal.study.Result;
import percap.internal.study.Status;
import percap.internal.study.Study;
import percap.internal.study.TaskExecutor;
import percap.run.Solver;

/** Runs a command's experiments, and shows their progress. */
public final class Execution implements AutoCloseable {
  final TaskExecutor executor;

  private final Invocation invocation;
  private final ProgressLine progress;

  public Execution(Invocation invocation) {
    this.invocation = invocation;
    progress = new ProgressLine(invocation);
    executor = invocation.openExecutor();
  }

  /** Runs to the end, keeping nothing. */
  public <E> void run(
      String experiment, List<? extends Study<E>> studies, Consumer<Result<E>> results) {
    Campaign<E> campaign = new Campaign<>(experiment, studies, executor.memory());
    campaign.run(executor, _ -> {}, watched(results), ticks(campaign));
  }

  /** Runs, and stores what the command line asks for. Returns false if a signal stopped it. */
  <E> boolean runStoppably(
      String experiment, List<? extends Study<E>> studies, Consumer<Result<E>> results)
      throws IOException {
    double enumerating =
        studies.stream().filter(Study::isExhaustive).mapToDouble(Study::coreSeconds).sum();
    Budget.requireTime(enumerating, executor.threads(), invocation.given);
    Campaign<E> campaign = new Campaign<>(experiment, studies, executor.memory());
    try (Storage storage = new Storage(invocation, campaign);
        StopSignal _ = new StopSignal(campaign::stop)) {
      if (campaign.run(executor, storage::add, watched(results), ticks(campaign))) {
        return true;
      }
      int reported =
          campaign.concludeEarly(
              false,
              "the run was stopped; this is the estimate from its first instances",
              watched(results));
      progress.erase();
      invocation.err.println(
          "percap: stopped"
              + (reported == 0 ? " before there was an estimate; " : "; ")
              + invocation.spelling.of(storage.hint()));
      invocation.err.flush();
      return false;
    }
  }

  private Consumer<Status> ticks(Campaign<?> campaign) {
    long bytes = campaign.studies().stream().mapToLong(this::plannedBytes).max().orElseThrow();
    HeapKeeper heap = new HeapKeeper(bytes);
    return progress.andThen(_ -> heap.check()).andThen(_ -> Output.requireReader(invocation));
  }

  private long plannedBytes(Study<?> study) {
    return study.instanceBytes() * study.atOnce(executor);
  }

  private <E> Consumer<E> watched(Consumer<E> results) {
    return estimate -> {
      progress.erase();
      results.accept(estimate);
    };
  }

  /** Runs work that has no instances, on this machine. */
  public static <R> R solve(Invocation invocation, Function<Solver, R> work) {
    ProgressLine progress = new ProgressLine(invocation);
    try (ForkJoinPool pool = new ForkJoinPool(invocation.localThreads())) {
      return work.apply(Solver.on(pool).withProgress(progress::showActivity));
    } finally {
      progress.erase();
    }
  }

  @Override
  public void close() {
    progress.erase();
    executor.close();
  }
}
