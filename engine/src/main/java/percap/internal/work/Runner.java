package percap.internal.work;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs batches on one pool. A worker takes tasks from the first batch that has any left, so none
 * idles between batches, and no more tasks run at once than fit in memory. A worker that finds no
 * task returns to the pool, where it helps with those that are running.
 */
public final class Runner {
  private static final long TICK_MILLIS = 100;

  /**
   * A worker takes more tasks at a time until all together need the lock no more often than this.
   */
  private static final long CLAIM_NANOS = 500_000;

  private final ForkJoinPool pool;
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  @SuppressWarnings("JdkObsolete") // Batches leave from near the front of what can be a long list.
  private final List<Queue<?>> queues = new LinkedList<>();

  private long freeBytes = Memory.budget();
  private int workers;
  private int running;

  private Runner(ForkJoinPool pool) {
    this.pool = pool;
  }

  /**
   * Returns when every batch, and all that follow from them, has finished.
   *
   * @param tick runs on the calling thread, every so often and once at the end
   * @throws CancellationException if the thread is interrupted; tasks under way still finish
   */
  public static void run(ForkJoinPool pool, List<? extends Batch<?>> batches, Runnable tick) {
    Runner runner = new Runner(pool);
    try {
      runner.start(batches);
      while (!runner.await()) {
        tick.run();
      }
      tick.run();
    } finally {
      runner.end();
    }
  }

  /**
   * Runs so many tasks, each of which needs this much memory, and returns their results in order.
   */
  public static <R> List<R> map(
      ForkJoinPool pool, int count, long bytes, IntFunction<R> task, Runnable tick) {
    Listing<R> listing = new Listing<>(count, bytes, task, new ArrayList<>());
    run(pool, List.of(listing), tick);
    return listing.results;
  }

  private record Listing<R>(int size, long bytes, IntFunction<R> task, List<R> results)
      implements Batch<R> {
    @Override
    public R compute(int number) {
      return task.apply(number);
    }

    @Override
    public boolean accept(R result) {
      return results.add(result);
    }

    @Override
    public @Nullable Batch<?> finish() {
      return null;
    }
  }

  /** No batch is touched after this, but by tasks under way. */
  private synchronized void end() {
    done.complete(false);
  }

  private synchronized void start(List<? extends Batch<?>> batches) {
    for (Batch<?> batch : batches) {
      queues.add(new Queue<>(batch));
    }
    hire();
  }

  private boolean await() {
    try {
      return done.get(TICK_MILLIS, TimeUnit.MILLISECONDS);
    } catch (TimeoutException _) {
      return false;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case Error error -> throw error;
        case RuntimeException exception -> throw exception;
        case null, default -> throw new IllegalStateException(e);
      }
    }
  }

  /** Starts one more worker if there is work for it; that worker will start the next. */
  private void hire() {
    if (queues.isEmpty()) {
      done.complete(true);
    } else if (workers < pool.getParallelism() && open() != null) {
      workers++;
      // In a worker's own queue, it could be run by a task that is only waiting for its parts.
      var _ = pool.externalSubmit(ForkJoinTask.adapt(this::work));
    }
  }

  private void work() {
    try {
      for (Claim<?> claim = claim(); claim != null; claim = claim()) {
        claim.run();
      }
    } catch (RuntimeException | Error e) {
      done.completeExceptionally(e);
    }
  }

  private @Nullable Queue<?> open() {
    for (Queue<?> queue : queues) {
      if (queue.claimed < queue.batch.size()) {
        return running == 0 || queue.batch.bytes() <= freeBytes ? queue : null;
      }
    }
    return null;
  }

  private synchronized @Nullable Claim<?> claim() {
    Queue<?> queue = done.isDone() ? null : open();
    if (queue == null) {
      workers--;
      return null;
    }
    Claim<?> claim = new Claim<>(queue);
    running++;
    freeBytes -= queue.batch.bytes();
    hire();
    return claim;
  }

  private synchronized <R> void deliver(Claim<R> claim, List<R> results, long nanos) {
    Queue<R> queue = claim.queue;
    running--;
    freeBytes += queue.batch.bytes();
    queue.chunk =
        nanos < CLAIM_NANOS * pool.getParallelism()
            ? 2 * results.size()
            : Math.max(1, results.size() / 2);
    if (!queue.finished && !done.isDone()) {
      queue.waiting.put(claim.first, results);
      if (queue.drain()) {
        ListIterator<Queue<?>> place = queues.listIterator(queues.indexOf(queue));
        place.next();
        Batch<?> next = queue.batch.finish();
        if (next == null) {
          place.remove();
        } else {
          place.set(new Queue<>(next));
        }
      }
    }
    if (queues.isEmpty()) {
      done.complete(true);
    }
  }

  private static final class Queue<R> {
    final Batch<R> batch;
    final Int2ObjectMap<List<R>> waiting = new Int2ObjectOpenHashMap<>();
    int claimed;
    int accepted;
    int chunk = 1;
    boolean finished;

    Queue(Batch<R> batch) {
      this.batch = batch;
      accepted = batch.accepted();
      claimed = accepted;
    }

    /**
     * Hands over the results that continue the unbroken prefix, and says if that ends the batch.
     */
    boolean drain() {
      while (!finished && waiting.containsKey(accepted)) {
        List<R> results = waiting.remove(accepted);
        for (int k = 0; k < results.size() && !finished; k++) {
          finished = !batch.accept(results.get(k)) || ++accepted == batch.size();
        }
      }
      return finished;
    }
  }

  private final class Claim<R> {
    final Queue<R> queue;
    final int first;
    final int count;

    Claim(Queue<R> queue) {
      this.queue = queue;
      first = queue.claimed;
      // Claims shrink towards the end, so that all workers finish together.
      count =
          Math.min(queue.chunk, Math.ceilDiv(queue.batch.size() - first, pool.getParallelism()));
      queue.claimed += count;
    }

    void run() {
      long start = System.nanoTime();
      List<R> results = new ArrayList<>(count);
      for (int task = first; task < first + count; task++) {
        results.add(queue.batch.compute(task));
      }
      queue.batch.keep(results);
      deliver(this, results, System.nanoTime() - start);
    }
  }
}
