package percap.bench;

import java.io.IOException;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.solver.Margin;
import percap.solver.Separability;
import percap.workload.Workload;

/** The library on a caller's arrays, packing included. One call solves all of a {@link RowFile}. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
public class OwnDataBenchmark {
  @Param("")
  public String file;

  @Param("2000")
  public int rows;

  @Param("1000")
  public int columns;

  private List<DoubleBuffer> instances;
  private int[] labels;

  @Setup
  public void read() throws IOException {
    instances = RowFile.read(file, rows, columns);
    labels = new int[rows];
    Arrays.fill(labels, 1);
  }

  @Benchmark
  public void verdicts() {
    for (DoubleBuffer entries : instances) {
      Verdict verdict = Separability.decide(problem(entries));
      Workload.check(!(verdict instanceof Verdict.Undecided), "an instance is undecided");
    }
  }

  @Benchmark
  public void margins() {
    for (DoubleBuffer entries : instances) {
      Margin margin = Separability.maximiseMargin(problem(entries));
      Workload.check(margin.isTight(), "the bounds on the margin do not meet");
    }
  }

  private Problem problem(DoubleBuffer entries) {
    return Problem.of(Samples.of(entries, columns).labelled(labels));
  }
}
