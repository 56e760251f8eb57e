package percap.internal.study;

import java.util.concurrent.ForkJoinPool;
import percap.internal.work.Memory;
import percap.internal.work.Runner;

/** Whatever does a campaign's tasks: a pool's threads, or a cluster's machines. */
public interface TaskExecutor extends AutoCloseable {
  /** The memory that the tasks of one machine may take together. */
  long memory();

  /** The cores of all its machines together. */
  int threads();

  /** How many tasks that take so much memory it would do at once. */
  int atOnce(long bytes);

  /** Roughly how many cores so many tasks keep busy, each of which takes this long on one. */
  double busy(long tasks, double seconds);

  /**
   * Works until the campaign wants nothing more.
   *
   * @param tick to be run on this thread several times a second; what it throws ends the work
   */
  void work(Campaign<?> campaign, Runnable tick);

  /** Lets go of the workers, without waiting for them. */
  @Override
  void close();

  /** This machine. Closing it shuts the pool down. */
  record Local(ForkJoinPool pool) implements TaskExecutor {
    /** A task can use one more core for each so many seconds that it takes on one. */
    private static final double SECONDS_PER_CORE = 0.2;

    @Override
    public double busy(long tasks, double seconds) {
      return Math.min(threads(), tasks * Math.max(1, seconds / SECONDS_PER_CORE));
    }

    @Override
    public void close() {
      pool.shutdown();
    }

    @Override
    public long memory() {
      return Memory.budget();
    }

    @Override
    public int threads() {
      return pool.getParallelism();
    }

    @Override
    public int atOnce(long bytes) {
      return (int) Math.min(threads(), memory() / bytes);
    }

    @Override
    public void work(Campaign<?> campaign, Runnable tick) {
      Runner.run(pool, campaign.batches(), tick);
    }
  }
}
