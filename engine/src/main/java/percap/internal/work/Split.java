package percap.internal.work;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/**
 * Shares a loop with the idle workers of the pool that this thread belongs to. Outside a pool, or
 * where all workers are busy, this thread runs all of it.
 *
 * <p>Where the loop is cut depends on the pool's size, so no result may depend on the cuts.
 */
public final class Split {
  /** Waking a worker takes about this long, so a shorter part is not worth sharing. */
  private static final double SHORTEST_NANOS = 50_000;

  /** Several parts for each worker let those that start early take more. */
  private static final int PARTS_EACH = 32;

  /** Sleeping and being woken costs more than waiting so long for a part that is nearly done. */
  private static final long SPIN_NANOS = 150_000;

  /** A part of a loop. */
  public interface Range {
    void run(int from, int to);
  }

  private Split() {}

  /**
   * Runs the loop from 0 up to {@code count}, and returns when all of it has run.
   *
   * @param step every part starts at a multiple of this
   * @param nanos roughly how long one core takes for the whole loop
   */
  public static void over(int count, int step, double nanos, Range body) {
    ForkJoinPool pool = nanos < 2 * SHORTEST_NANOS ? null : ForkJoinTask.getPool();
    if (pool == null || pool.getParallelism() == 1) {
      body.run(0, count);
      return;
    }
    int parts = (int) Math.min(nanos / SHORTEST_NANOS, PARTS_EACH * pool.getParallelism());
    halve(0, count, step, parts, body);
  }

  private static void halve(int from, int to, int step, int parts, Range body) {
    int steps = Math.ceilDiv(to - from, step);
    if (parts < 2 || steps < 2) {
      body.run(from, to);
      return;
    }
    int middle = from + step * (steps / 2);
    ForkJoinTask<?> upper = ForkJoinTask.adapt(() -> halve(middle, to, step, parts / 2, body));
    upper = upper.fork();
    halve(from, middle, step, parts / 2, body);
    if (upper.tryUnfork()) {
      upper.invoke();
    }
    long end = System.nanoTime() + SPIN_NANOS;
    while (!upper.isDone() && System.nanoTime() < end) {
      Thread.onSpinWait();
    }
    if (!upper.isDone()) {
      // A worker that waits runs other tasks, which must not report to this search's monitor.
      SearchMonitor.unbound(upper::quietlyJoin);
    }
    upper.join();
  }
}
