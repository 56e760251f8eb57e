package percap.spark;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.spark.FutureAction;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.jspecify.annotations.Nullable;
import percap.cli.Experiments;
import percap.cli.options.CommandOptions;
import percap.cli.options.Invocation;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.study.Campaign;
import percap.internal.study.Study;
import percap.internal.study.TaskExecutor;
import percap.internal.work.Memory;
import scala.Function1;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.BoxedUnit;

/**
 * Spark's executors. Whatever a campaign wants next is one job, which Spark schedules and retries.
 * Outcomes come back to the driver as each part ends, so only the driver needs the run folder.
 */
final class Cluster implements TaskExecutor {
  /** A Spark task of about this length hides Spark's overhead, and is little to lose. */
  private static final double CHUNK_SECONDS = 2;

  /** Bounds what the driver holds for one job. */
  private static final int MOST_TASKS = 1_000_000;

  private static final long TICK_NANOS = 20_000_000;

  private final SparkConf settings = new SparkConf();
  private @Nullable JavaSparkContext context;

  /** Whether outcomes come back with their proofs. */
  private final boolean proofs;

  /** The command line's threads are for each Spark task. */
  Cluster(Invocation invocation) {
    proofs = invocation.has(CommandOptions.PROOFS);
    CommandOptions.THREADS
        .find(invocation.given)
        .ifPresent(count -> settings.set("spark.task.cpus", Integer.toString(count)));
    settings.setIfMissing("spark.log.level", "WARN");
    // Kryo cannot make records.
    settings.set("spark.serializer", JavaSerializer.class.getName());
  }

  @Override
  public long memory() {
    return settings.get("spark.master", "").matches("local(\\[.*)?")
        ? Memory.budget()
        : Memory.budget(settings.getSizeAsMb("spark.executor.memory", "1g") << 20);
  }

  /** As far as the settings tell, before Spark has started. */
  @Override
  public int threads() {
    return settings.getInt("spark.cores.max", executors() * executorCores());
  }

  @Override
  public int atOnce(long bytes) {
    long each = Math.min(executorCores() / taskCores(), memory() / bytes);
    return (int) each * Math.max(1, threads() / executorCores());
  }

  @Override
  public double busy(long tasks, double seconds) {
    return (double) tasks * taskCores();
  }

  @Override
  public void work(Campaign<?> campaign, Runnable tick) {
    if (Experiments.named(campaign.experiment()).orElseThrow().readsFiles()) {
      throw new BadParameter("data", "of files are not sent to executors; run this without Spark");
    }
    for (List<Task> tasks = campaign.wanted(1, MOST_TASKS);
        !tasks.isEmpty();
        tasks = campaign.wanted(context().defaultParallelism(), MOST_TASKS)) {
      Queue<List<Outcome>> arrived = new ConcurrentLinkedQueue<>();
      FutureAction<Boolean> job = submit(chunks(campaign, tasks), arrived);
      for (boolean ended = false; !ended; ) {
        LockSupport.parkNanos(TICK_NANOS);
        ended = job.isCompleted();
        List<Outcome> outcomes = new ArrayList<>();
        while (!arrived.isEmpty()) {
          outcomes.addAll(arrived.remove());
        }
        campaign.add(outcomes);
        tick.run();
      }
      if (job.value().get().isFailure()) {
        Throwable cause = job.value().get().failed().get();
        String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        throw new UncheckedIOException(new IOException("Spark gave up: " + reason, cause));
      }
    }
  }

  @Override
  public void close() {
    if (context != null) {
      context.close();
    }
  }

  private List<Chunk> chunks(Campaign<?> campaign, List<Task> tasks) {
    List<? extends Study<?>> studies = campaign.studies();
    int evenly = Math.ceilDiv(tasks.size(), 4 * context().defaultParallelism());
    List<Chunk> chunks = new ArrayList<>();
    tasks.stream()
        .collect(Collectors.groupingBy(Task::point, TreeMap::new, Collectors.toList()))
        .forEach((point, own) -> {
          Study<?> study = studies.get(point);
          Map<String, String> options = Arguments.of(study.describe()).values();
          long timely = (long) (taskCores() * CHUNK_SECONDS / study.cost().seconds());
          own.stream()
              .gather(Gatherers.windowFixed(Math.clamp(timely, 1, evenly)))
              .forEach(part ->
                  chunks.add(
                      new Chunk(
                          campaign.experiment(),
                          options,
                          new ArrayList<>(part),
                          taskCores(),
                          proofs)));
        });
    return chunks;
  }

  private FutureAction<Boolean> submit(List<Chunk> chunks, Queue<List<Outcome>> arrived) {
    List<Object> partitions = IntStream.range(0, chunks.size()).<Object>mapToObj(k -> k).toList();
    return context()
        .sc()
        .submitJob(
            context().parallelize(chunks, chunks.size()).rdd(),
            (Function1<Iterator<Chunk>, List<Outcome>> & Serializable) one -> one.next().solve(),
            CollectionConverters.asScala(partitions).toSeq(),
            (_, outcomes) -> {
              arrived.add(outcomes);
              return BoxedUnit.UNIT;
            },
            () -> true);
  }

  /** It starts when there is work, so that help, refusals and finished runs need no cluster. */
  private JavaSparkContext context() {
    if (context == null) {
      context = new JavaSparkContext(settings);
    }
    return context;
  }

  private int executors() {
    return settings.getInt("spark.executor.instances", 1);
  }

  private int executorCores() {
    return settings.getInt("spark.executor.cores", taskCores());
  }

  private int taskCores() {
    return (int) Math.ceil(settings.getDouble("spark.task.cpus", 1));
  }
}
