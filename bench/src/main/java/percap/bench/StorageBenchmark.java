package percap.bench;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import percap.kernel.Kernels;
import percap.patterns.Products;
import percap.patterns.Samples;

/** The two products of a search, on a matrix far larger than the cache in either storage. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
public class StorageBenchmark {
  private static final int ROWS = 24_000;
  private static final int COLUMNS = 8000;

  @Param({"INT8", "FLOATS"})
  public Samples.Storage storage;

  private final float[] weights = Kernels.floats(COLUMNS);
  private final float[] multipliers = Kernels.floats(ROWS);
  private final float[] out = Kernels.floats(ROWS);
  private Products products;

  @Setup
  public void draw() {
    int levels = storage == Samples.Storage.INT8 ? 256 : 4096;
    Samples samples =
        Samples.of(
            ROWS,
            COLUMNS,
            (row, entries) -> {
              SplittableRandom random = new SplittableRandom(row);
              Arrays.setAll(entries, _ -> random.nextInt(levels));
            });
    if (samples.storage() != storage) {
      throw new IllegalStateException("the samples are held as " + samples.storage());
    }
    products = samples.labelled(IntStream.generate(() -> 1).limit(ROWS).toArray()).products();
    Arrays.fill(weights, 0, COLUMNS, 1);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < ROWS; i++) {
      multipliers[i] = random.nextInt(2);
    }
  }

  @Benchmark
  public void fields() {
    products.fields(weights, ROWS, out);
  }

  /** Half of the multipliers are 0, as in a solver. */
  @Benchmark
  public void combine() {
    products.combine(multipliers, ROWS, out);
  }
}
