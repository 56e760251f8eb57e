package percap.cli;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import percap.capacity.Campaign;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.capacity.Outcome;
import percap.capacity.Plan;
import percap.capacity.Progress;
import percap.capacity.Workforce;
import percap.io.RunFolder;

/** Runs a command's experiments, shows their progress, and finds the exit status. */
final class Execution implements AutoCloseable {
  private static final int MOST_THREADS = 4096;

  final Workforce workforce;

  private final Invocation invocation;
  private final ProgressLine progress;
  private int status = Main.ANSWERED;

  Execution(Invocation invocation) {
    this.invocation = invocation;
    progress = new ProgressLine(invocation);
    workforce =
        invocation.workforce.apply(
            invocation.given.has("threads")
                ? OptionalInt.of(invocation.given.whole("threads", 1, MOST_THREADS))
                : OptionalInt.empty());
  }

  /** Runs to the end, keeping nothing. Returns the exit status. */
  int run(List<Plan> plans, Consumer<Estimate> results) {
    Campaign campaign = new Campaign(plans, workforce.memory());
    campaign.run(workforce, _ -> {}, watched(results), ticks(campaign));
    return status;
  }

  /** Runs in the folder that {@code --out} names, if any, until the end or a signal to stop. */
  int runStoppably(List<Plan> plans, Consumer<Estimate> results) throws IOException {
    Campaign campaign = new Campaign(plans, workforce.memory());
    if (!invocation.given.has("out")) {
      return runStoppably(campaign, _ -> {}, results, "nothing was stored, as --out would have");
    }
    List<Capacity> experiments = plans.stream().map(Plan::asked).toList();
    try (RunFolder folder =
        RunFolder.open(invocation.outputFolder("out"), experiments, campaign::restore)) {
      return runStoppably(campaign, folder::append, results, "the same command resumes");
    }
  }

  private int runStoppably(
      Campaign campaign, Consumer<List<Outcome>> solved, Consumer<Estimate> results, String hint) {
    try (StopSignal _ = new StopSignal(campaign::stop)) {
      if (campaign.run(workforce, solved, watched(results), ticks(campaign))) {
        return status;
      }
      int reported =
          campaign.concludeEarly(
              _ -> false,
              "the run was stopped; this is the estimate from its first instances",
              watched(results));
      progress.erase();
      invocation.err.println(
          "percap: stopped" + (reported == 0 ? " before there was an estimate; " : "; ") + hint);
      invocation.err.flush();
      return Main.FAILED;
    }
  }

  static int status(Estimate estimate) {
    return estimate.undecided() > 0 || Double.isNaN(estimate.alpha())
        ? Main.UNDECIDED
        : Main.ANSWERED;
  }

  private Consumer<Progress> ticks(Campaign campaign) {
    long bytes = campaign.plans().stream().mapToLong(this::plannedBytes).max().orElseThrow();
    HeapKeeper heap = new HeapKeeper(bytes);
    return progress.andThen(_ -> heap.check());
  }

  private long plannedBytes(Plan plan) {
    return plan.demand().bytes() * plan.atOnce(workforce);
  }

  private Consumer<Estimate> watched(Consumer<Estimate> results) {
    return estimate -> {
      status = Math.max(status, status(estimate));
      progress.erase();
      results.accept(estimate);
    };
  }

  @Override
  public void close() {
    progress.erase();
    workforce.close();
  }
}
