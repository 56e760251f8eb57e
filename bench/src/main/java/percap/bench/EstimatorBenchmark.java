package percap.bench;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;

/** Proved thresholds a second, through the warm Java API. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.SECONDS)
public class EstimatorBenchmark {
  private static final int INSTANCES = 16;

  @Param({"BINARY", "GAUSSIAN"})
  public Inputs inputs;

  @Param({"333", "1000"})
  public int n;

  @Param({"1", "2"})
  public int threads;

  private ForkJoinPool pool;
  private long seed;

  @Setup
  public void openPool() {
    pool = new ForkJoinPool(threads);
  }

  @TearDown
  public void closePool() {
    pool.close();
  }

  @Benchmark
  @OperationsPerInvocation(INSTANCES)
  public Estimate thresholds() {
    Estimate estimate =
        Capacity.of(Ensemble.independent().withInputs(inputs))
            .dimension(n)
            .instances(INSTANCES)
            .seed(seed++)
            .measure(pool);
    if (estimate.brackets().orElseThrow().exact() < INSTANCES) {
      throw new IllegalStateException("some thresholds are not exact");
    }
    return estimate;
  }
}
