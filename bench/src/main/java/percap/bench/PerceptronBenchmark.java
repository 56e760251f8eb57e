package percap.bench;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import percap.ensemble.Ensemble;
import percap.proof.Problem;
import percap.solver.PerceptronRule;
import percap.solver.Training;

/** Seconds for 1000 epochs of the perceptron rule on 2N binary patterns, set-up included. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
public class PerceptronBenchmark {
  private static final int EPOCHS = 1000;

  /** The race gives its peer the same instance. */
  private static final long SEED = 2718;

  @Param({"200", "2000"})
  public int n;

  private Problem problem;

  @Setup
  public void draw() {
    problem = Problem.of(Ensemble.independent().at(n).draw(SEED, 0, 2 * n));
  }

  @Benchmark
  public Training train() {
    Training training = PerceptronRule.train(problem, EPOCHS);
    if (training.epochs() < EPOCHS) {
      throw new IllegalStateException("the rule converged early");
    }
    return training;
  }
}
