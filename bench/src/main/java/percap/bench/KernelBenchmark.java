package percap.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import percap.internal.kernel.Backend;
import percap.internal.kernel.Kernels;
import percap.workload.Workload;

/** The operations a nanosecond of each {@link Kernel}. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class KernelBenchmark {
  private static final long LONGEST_COMPILATION = TimeUnit.SECONDS.toNanos(30);
  private static final int SMALL = 100;

  /** The vector kernel alone, the same after all the others have been compiled, or its twin. */
  public enum Setting {
    ALONE,
    TOGETHER,
    SCALAR
  }

  /** JMH reports the rate of this count beside that of the calls. */
  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Count {
    public long operations;

    @Setup(Level.Iteration)
    public void clear() {
      operations = 0;
    }
  }

  @Param public Kernel kernel;

  @Param public Setting setting;

  @Param({"333", "1777"})
  public int n;

  private Backend backend;
  private Operands operands;
  private long operations;

  @Setup
  public void prepare() {
    Workload.check(Kernels.BACKEND.name().startsWith("vector"), "the vector kernels did not load");
    backend = setting == Setting.SCALAR ? Backend.scalar() : Kernels.BACKEND;
    operands = new Operands(n);
    operations = kernel.operations.applyAsLong(n);
    if (setting == Setting.TOGETHER) {
      Operands small = new Operands(SMALL);
      for (Kernel other : Kernel.values()) {
        compile(other, small);
      }
    }
    compile(kernel, operands);
  }

  @Benchmark
  public void call(Count count) {
    kernel.call.accept(backend, operands);
    count.operations += operations;
  }

  /**
   * This comes last, so that it checks the compiled code, and the twin does not disturb the JIT.
   */
  @TearDown
  public void compareTwins() {
    Workload.check(
        Arrays.equals(kernel.outputs(Kernels.BACKEND, n), kernel.outputs(Backend.scalar(), n)),
        kernel + " differs from its scalar twin");
  }

  /** Vectors are objects until the optimising compiler has been through a kernel. */
  private void compile(Kernel which, Operands on) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long start = System.nanoTime();
    long before;
    do {
      Workload.check(System.nanoTime() - start < LONGEST_COMPILATION, which + " keeps allocating");
      before = threads.getCurrentThreadAllocatedBytes();
      which.call.accept(backend, on);
    } while (threads.getCurrentThreadAllocatedBytes() > before);
  }
}
