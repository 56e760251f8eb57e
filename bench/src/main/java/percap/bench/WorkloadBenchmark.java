package percap.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import percap.workload.Workload;

/** Seconds for one instance of a {@link Workload}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class WorkloadBenchmark {
  @Param("workload.Thresholds:BINARY:333")
  public String description;

  private Workload workload;
  private int instance;

  @Setup
  public void draw() {
    workload = Workload.of(description);
  }

  @Benchmark
  public Workload.Answer solve() {
    return workload.solve(instance++);
  }
}
