package percap.bench;

import static percap.kernel.DoubleKernels.TILE;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;
import java.util.Random;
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
import percap.kernel.Backend;
import percap.kernel.BitKernels;
import percap.kernel.Kernels;
import percap.patterns.BitPatterns;

/** Each kernel beside its scalar twin. Matrices are 2N by N, panels N by 16, triangles N / 2. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
public class KernelBenchmark {
  @Param({"vector", "scalar"})
  public String backend;

  @Param({"200", "1000"})
  public int n;

  private final Random random = new Random(1);
  private final float[] scratch = new float[BitKernels.SCRATCH];
  private final int[] distances = new int[TILE];
  private final double[] tile = new double[TILE];
  private Backend kernels;
  private int[] words;
  private int[] block;
  private int[] packed;
  private int[] fields;
  private float[][] rows;
  private float[] weights;
  private float[] multipliers;
  private float[] out;
  private double[] panel;
  private double[] otherPanel;
  private double[] vector;
  private double[] sums;
  private double[][] triangle;

  @Setup
  public void draw() {
    kernels = backend.equals("scalar") ? Backend.scalar() : Kernels.BACKEND;
    if (!kernels.name().startsWith(backend)) {
      throw new IllegalStateException("the " + backend + " kernels did not load");
    }
    words = random.ints((long) BitPatterns.words(n) * Kernels.padded(2 * n)).toArray();
    block = random.ints((long) PAD * BitPatterns.words(n)).toArray();
    packed = random.ints(Kernels.padded(n)).toArray();
    fields = new int[2 * packed.length];
    rows = new float[2 * n][];
    Arrays.setAll(rows, _ -> normals(n));
    weights = normals(n);
    out = Kernels.floats(2 * n);
    multipliers = Kernels.floats(2 * n);
    kernels.floats().shortfalls(0, normals(2 * n), multipliers, 2 * n);
    panel = random.doubles((long) PAD * n).toArray();
    otherPanel = random.doubles((long) PAD * n).toArray();
    vector = random.doubles(Kernels.padded(n)).toArray();
    sums = Kernels.doubles(n);
    triangle = new double[Kernels.padded(n / 2)][];
    Arrays.setAll(triangle, i -> new double[Kernels.padded(i + 1)]);
  }

  @Benchmark
  public void bitsMultiply() {
    kernels.bits().multiply(words, Kernels.padded(2 * n), weights, n, out, 0, 2 * n, scratch);
  }

  @Benchmark
  public void bitsDistances() {
    kernels.bits().distances(block, block, distances);
  }

  @Benchmark
  public void floatsMultiply() {
    kernels.floats().multiply(rows, 0, 2 * n, weights, n, out);
  }

  /** Half of the multipliers are 0, as in a solver. */
  @Benchmark
  public void floatsCombine() {
    kernels.floats().combine(rows, 0, 2 * n, multipliers, n, out);
  }

  @Benchmark
  public float floatsDot() {
    return kernels.floats().dot(weights, rows[0], n);
  }

  @Benchmark
  public void floatsMix() {
    kernels.floats().mix(2, weights, 3, rows[0], out, n);
  }

  @Benchmark
  public void floatsShortfalls() {
    kernels.floats().shortfalls(0.1f, weights, out, n);
  }

  @Benchmark
  public double doublesDot() {
    return kernels.doubles().dot(vector, sums, n);
  }

  @Benchmark
  public void doublesAddScaled() {
    kernels.doubles().addScaled(0.5, vector, sums, n);
  }

  @Benchmark
  public void doublesAddOuter() {
    kernels.doubles().addOuter(0.5, vector, triangle, 0, n / 2);
  }

  /** The inner step of the factorisation, and of a Gram matrix of floats. */
  @Benchmark
  public void doublesSubtractProduct() {
    kernels.doubles().subtractProduct(panel, otherPanel, 0, n, tile);
  }

  @Benchmark
  public void doublesSubtractRows() {
    kernels.doubles().subtractRows(panel, 0, n, vector, sums, 0);
  }

  @Benchmark
  public void doublesSubtractColumns() {
    kernels.doubles().subtractColumns(panel, 0, n, vector, 0, sums);
  }

  @Benchmark
  public int doublesFirstAtMost() {
    return kernels.doubles().firstAtMost(vector, 0, n, -1);
  }

  @Benchmark
  public void intsAddHalves() {
    kernels.ints().addHalves(packed, fields);
  }

  @Benchmark
  public int intsFirstAtMost() {
    return kernels.ints().firstAtMost(fields, 0, n, -1);
  }

  private float[] normals(int length) {
    float[] values = Kernels.floats(length);
    for (int j = 0; j < length; j++) {
      values[j] = (float) random.nextGaussian();
    }
    return values;
  }
}
