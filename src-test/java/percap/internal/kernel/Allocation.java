package percap.internal.kernel;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * What kernels allocate. Vectors are objects until the optimising compiler has been through each.
 */
final class Allocation {
  private Allocation() {}

  /** The bytes of the last round of 200 calls. Rounds end early with one that allocates nothing. */
  static long onceCompiled(int rounds, Runnable kernels) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocated = 1;
    for (int round = 0; round < rounds && allocated > 0; round++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int call = 0; call < 200; call++) {
        kernels.run();
      }
      allocated = threads.getCurrentThreadAllocatedBytes() - before;
    }
    return allocated;
  }
}
