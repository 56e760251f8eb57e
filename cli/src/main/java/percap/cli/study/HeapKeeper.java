package percap.cli.study;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.Comparator;

/**
 * Holds the process to its memory plan. Large instances die in the old generation, which the
 * collector would let grow to the whole heap before it cleared any of them away.
 */
final class HeapKeeper {
  private static final double GROWTH = 1.15;
  private static final long SLACK = 1 << 27;

  private final long planned;
  private long allowed;

  HeapKeeper(long planned) {
    this.planned = planned;
    allow(0);
  }

  /** To be called every so often. */
  void check() {
    Runtime runtime = Runtime.getRuntime();
    // The first test spares short runs the loading of the management classes.
    if (runtime.totalMemory() - runtime.freeMemory() > allowed && oldBytes() > allowed) {
      System.gc();
      allow(oldBytes());
    }
  }

  private void allow(long live) {
    allowed = (long) (GROWTH * Math.max(planned, live)) + SLACK;
  }

  private static long oldBytes() {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .map(MemoryPoolMXBean::getUsage)
        .max(Comparator.comparingLong(MemoryUsage::getMax))
        .orElseThrow()
        .getUsed();
  }
}
