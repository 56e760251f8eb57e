package percap.workload;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;

/** What times a slice of a comparison. */
enum Clock {
  WALL {
    @Override
    double seconds(Runnable job) {
      long start = System.nanoTime();
      job.run();
      return 1e-9 * (System.nanoTime() - start);
    }
  },

  /**
   * The processor time of all Java threads, since a workload may hand its work to a pool. The JVM
   * does not list the threads of its compilers and collectors among them.
   */
  CPU {
    @Override
    double seconds(Runnable job) {
      long started = THREADS.getTotalStartedThreadCount();
      Map<Long, Long> before = nanosByThread();
      job.run();
      Map<Long, Long> after = nanosByThread();
      long added = after.keySet().stream().filter(id -> !before.containsKey(id)).count();
      Workload.check(
          THREADS.getTotalStartedThreadCount() - started <= added,
          "a thread began and ended within a slice, so its CPU time is lost; use the wall clock");
      after.replaceAll((id, nanos) -> nanos - before.getOrDefault(id, 0L));
      return 1e-9 * after.values().stream().mapToLong(Long::longValue).sum();
    }
  };

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  abstract double seconds(Runnable job);

  private static Map<Long, Long> nanosByThread() {
    Map<Long, Long> found = new HashMap<>();
    for (long id : THREADS.getAllThreadIds()) {
      long nanos = THREADS.getThreadCpuTime(id);
      if (nanos >= 0) {
        found.put(id, nanos);
      }
    }
    return found;
  }
}
