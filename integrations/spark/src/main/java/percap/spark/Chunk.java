package percap.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import org.apache.spark.TaskContext;
import percap.cli.Experiments;
import percap.ensemble.Arguments;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.study.Study;
import percap.internal.work.Memory;
import percap.internal.work.Runner;
import percap.internal.work.SearchMonitor;

/** Some tasks of one experiment: what one Spark task does. A retry gives the same outcomes. */
record Chunk(
    String experiment, Map<String, String> point, List<Task> tasks, int threads, boolean proofs)
    implements Serializable {
  private static final int MEGABYTES = (int) (Memory.budget() >> 20);

  /** Spark counts an executor's cores but not its memory, so tasks wait here until they fit. */
  private static final Semaphore FREE_MEGABYTES = new Semaphore(MEGABYTES, true);

  /** Runs on an executor, on the cores that Spark gave the task. */
  List<Outcome> solve() {
    TaskContext context = TaskContext.get();
    Study<?> study = Experiments.named(experiment).orElseThrow().study(new Arguments(point));
    long bytes = study.instanceBytes();
    int megabytes = (int) Math.min(MEGABYTES, bytes >> 20);
    IntFunction<Outcome> solve =
        place -> {
          FREE_MEGABYTES.acquireUninterruptibly(megabytes);
          try {
            Outcome outcome =
                study.perform(tasks.get(place), new SearchMonitor(context::isInterrupted));
            return proofs ? outcome : outcome.withoutProofs();
          } finally {
            FREE_MEGABYTES.release(megabytes);
          }
        };
    try (ForkJoinPool pool = new ForkJoinPool(threads)) {
      return Runner.map(pool, tasks.size(), bytes, solve, () -> {});
    }
  }
}
