package percap.run;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import percap.internal.work.Runner;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.solver.Margin;
import percap.solver.PerceptronRule;
import percap.solver.Rank;
import percap.solver.Separability;
import percap.solver.Threshold;
import percap.solver.Training;

/**
 * Solves on the caller's pool, with all of its idle workers. It is immutable, and many threads may
 * use it at once. Interrupting a thread that waits here ends its search, with a {@link
 * CancellationException}.
 */
public final class Solver {
  private final ForkJoinPool pool;
  private final Consumer<String> progress;

  private Solver(ForkJoinPool pool, Consumer<String> progress) {
    this.pool = pool;
    this.progress = progress;
  }

  /** A solver that reports no progress. The pool stays the caller's to shut down. */
  public static Solver on(ForkJoinPool pool) {
    return new Solver(pool, _ -> {});
  }

  /** Reports what a search is doing, on the waiting thread, about ten times a second. */
  public Solver withProgress(Consumer<String> progress) {
    return new Solver(pool, progress);
  }

  /** As {@link Separability#decide(Problem)}. */
  public Verdict decide(Problem problem) {
    return run(() -> Separability.decide(problem));
  }

  /** As {@link Separability#maximiseMargin(Problem)}. */
  public Margin maximiseMargin(Problem problem) {
    return run(() -> Separability.maximiseMargin(problem));
  }

  /** As {@link Separability#threshold(Problem)}. */
  public Threshold threshold(Problem problem) {
    return run(() -> Separability.threshold(problem));
  }

  /** As {@link Rank#of(Samples, boolean)}. */
  public Rank rank(Samples samples, boolean bias) {
    return run(() -> Rank.of(samples, bias));
  }

  /** As {@link PerceptronRule#train(Problem, int)}. */
  public Training train(Problem problem, int maxEpochs) {
    return run(() -> PerceptronRule.train(problem, maxEpochs));
  }

  /**
   * Runs any of the library's calls on one worker of the pool. The searches that it makes on that
   * thread report their progress, and end if the waiting thread is interrupted.
   */
  public <R> R run(Supplier<R> search) {
    AtomicBoolean ended = new AtomicBoolean();
    SearchMonitor monitor = new SearchMonitor(ended::get);
    try {
      return Runner.map(
              pool, 1, 0, _ -> monitor.call(search), () -> progress.accept(monitor.toString()))
          .getFirst();
    } finally {
      ended.set(true);
    }
  }
}
