package percap.bench;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import percap.ensemble.Ensemble;
import percap.internal.binary.Enumeration;
import percap.internal.search.ProvedBracket;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;

/** Seconds on one thread for exact answers about +-1 weights, set-up included. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
public class EnumerationBenchmark {
  private static final long SEED = 2718;
  private static final int N = 31;
  private static final int PATTERNS = 26;
  private static final int THRESHOLD_N = 35;

  private Problem problem;
  private long[] histogram;
  private int stored;

  /** Finds the answers that the timed calls must give, and confirms each by another method. */
  @Setup
  public void draw() {
    problem = first(N, PATTERNS);
    histogram = Enumeration.errors(problem, SearchMonitor.unwatched());
    require(histogram[0] == Enumeration.solutions(problem, SearchMonitor.unwatched()));
    require(Arrays.stream(histogram).sum() == 1L << N);
    stored = search().low();
    require(Enumeration.errors(first(THRESHOLD_N, stored + 1), SearchMonitor.unwatched())[0] == 0);
  }

  /** All 2^31 vectors on 26 patterns. */
  @Benchmark
  public long[] errors() {
    long[] errors = Enumeration.errors(problem, SearchMonitor.unwatched());
    require(Arrays.equals(errors, histogram));
    return errors;
  }

  /** The peer of {@link #errors}: flip one weight, update each field, and count the errors. */
  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Warmup(iterations = 0)
  @Measurement(iterations = 1)
  public long[] plainGrayCode() {
    int[][] changes = new int[N][PATTERNS];
    int[] fields = new int[PATTERNS];
    double[] row = new double[N];
    for (int i = 0; i < PATTERNS; i++) {
      problem.patterns().row(i, row);
      for (int j = 0; j < N; j++) {
        changes[j][i] = 2 * (int) row[j];
        fields[i] += (int) row[j];
      }
    }
    long[] errors = new long[PATTERNS + 1];
    errors[(int) IntStream.of(fields).filter(field -> field <= 0).count()]++;
    for (long step = 1; step < 1L << N; step++) {
      int j = Long.numberOfTrailingZeros(step);
      errors[flip(changes[j], ((step >>> (j + 1)) & 1) == 0 ? -1 : 1, fields)]++;
    }
    require(Arrays.equals(errors, histogram));
    return errors;
  }

  /** One exact threshold at N = 35. */
  @Benchmark
  public ProvedBracket threshold() {
    ProvedBracket threshold = search();
    require(threshold.high().orElseThrow() == stored + 1 && threshold.low() == stored);
    return threshold;
  }

  private static int flip(int[] change, int sign, int[] fields) {
    int errors = 0;
    for (int i = 0; i < fields.length; i++) {
      fields[i] += sign * change[i];
      errors += (fields[i] - 1) >>> 31;
    }
    return errors;
  }

  private static ProvedBracket search() {
    return Enumeration.threshold(
        count -> first(THRESHOLD_N, count), 1, 4 * THRESHOLD_N, 29, SearchMonitor.unwatched());
  }

  private static Problem first(int dimension, int count) {
    return Problem.of(Ensemble.independent().at(dimension).draw(SEED, 0, count));
  }

  private static void require(boolean right) {
    if (!right) {
      throw new IllegalStateException("two methods gave different answers");
    }
  }
}
