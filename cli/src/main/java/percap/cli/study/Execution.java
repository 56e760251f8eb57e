package percap.cli.study;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.Function;
import percap.capacity.Estimate;
import percap.capacity.Exhaustion;
import percap.capacity.Progress;
import percap.cli.Main;
import percap.cli.options.Invocation;
import percap.cli.output.Output;
import percap.cli.output.ProgressLine;
import percap.internal.study.Campaign;
import percap.internal.study.Outcome;
import percap.internal.study.Study;
import percap.internal.study.TaskExecutor;
import percap.io.run.RunFolder;
import percap.run.Solver;

/** Runs a command's experiments, and shows their progress. */
public final class Execution implements AutoCloseable {
  public final TaskExecutor workforce;

  private final Invocation invocation;
  private final ProgressLine progress;

  public Execution(Invocation invocation) {
    this.invocation = invocation;
    progress = new ProgressLine(invocation);
    workforce = invocation.workforce.apply(invocation.threads());
  }

  /** Runs to the end, keeping nothing. */
  public <E> void run(List<? extends Study<E>> studies, Consumer<E> results) {
    Campaign<E> campaign = new Campaign<>(studies, workforce.memory());
    campaign.run(workforce, _ -> {}, watched(results), ticks(campaign));
  }

  /** Runs in the folder that {@code --out} names, if any. Returns false if a signal stopped it. */
  public <E> boolean runStoppably(
      String command, List<? extends Study<E>> studies, Consumer<E> results) throws IOException {
    Exhaustion.requireTime(
        studies.stream()
            .filter(Study::isExhaustive)
            .mapToDouble(study -> study.tasks() * study.demand().seconds())
            .sum(),
        workforce.threads(),
        invocation.given);
    Campaign<E> campaign = new Campaign<>(studies, workforce.memory());
    if (!invocation.given.has("out")) {
      return runStoppably(campaign, _ -> {}, results, "without --out, nothing was stored");
    }
    try (RunFolder folder =
        RunFolder.open(invocation.outputFolder("out"), command, studies, campaign::restore)) {
      return runStoppably(campaign, folder::append, results, "the same command resumes");
    }
  }

  private <E> boolean runStoppably(
      Campaign<E> campaign, Consumer<List<Outcome>> solved, Consumer<E> results, String hint) {
    try (StopSignal _ = new StopSignal(campaign::stop)) {
      if (campaign.run(workforce, solved, watched(results), ticks(campaign))) {
        return true;
      }
      int reported =
          campaign.concludeEarly(
              false,
              "the run was stopped; this is the estimate from its first instances",
              watched(results));
      progress.erase();
      invocation.err.println(
          "percap: stopped" + (reported == 0 ? " before there was an estimate; " : "; ") + hint);
      invocation.err.flush();
      return false;
    }
  }

  public static int status(List<Estimate> estimates) {
    return estimates.stream().anyMatch(it -> it.undecided() > 0 || Double.isNaN(it.alpha()))
        ? Main.UNDECIDED
        : Main.ANSWERED;
  }

  private Consumer<Progress> ticks(Campaign<?> campaign) {
    long bytes = campaign.studies().stream().mapToLong(this::plannedBytes).max().orElseThrow();
    HeapKeeper heap = new HeapKeeper(bytes);
    return progress.andThen(_ -> heap.check()).andThen(_ -> Output.requireReader(invocation));
  }

  private long plannedBytes(Study<?> study) {
    return study.demand().bytes() * study.atOnce(workforce);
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
    workforce.close();
  }
}
