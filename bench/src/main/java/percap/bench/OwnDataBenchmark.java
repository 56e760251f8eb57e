package percap.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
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
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.solver.Separability;

/**
 * The library on a caller's arrays, packing included. The race writes the instances that its peers
 * get to a file, as little-endian doubles with the labels folded in; one call solves them all.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
public class OwnDataBenchmark {
  private static final int COLUMNS = 1000;

  @Param("")
  public String file;

  @Param("2000")
  public int rows;

  private DoubleBuffer entries;
  private int[] labels;

  @Setup
  public void read() throws IOException {
    entries =
        ByteBuffer.wrap(Files.readAllBytes(Path.of(file)))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asDoubleBuffer();
    labels = new int[rows];
    Arrays.fill(labels, 1);
  }

  @Benchmark
  public void verdicts() {
    for (int at = 0; at < entries.limit(); at += rows * COLUMNS) {
      if (Separability.decide(problem(at)) instanceof Verdict.Undecided undecided) {
        throw new IllegalStateException(undecided.reason());
      }
    }
  }

  @Benchmark
  public void margins() {
    for (int at = 0; at < entries.limit(); at += rows * COLUMNS) {
      if (!Separability.maximiseMargin(problem(at)).isTight()) {
        throw new IllegalStateException("the bounds on the margin do not meet");
      }
    }
  }

  private Problem problem(int at) {
    return Problem.of(Samples.of(entries.slice(at, rows * COLUMNS), COLUMNS).labelled(labels));
  }
}
