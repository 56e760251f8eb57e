package percap.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.PAD;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Inputs are small integers, so every sum is exact and the twins must agree to the last bit. */
@Tag("backend")
class KernelsTest {
  private static final int[] LENGTHS = {1, 2, 15, 16, 17, 23, 24, 25, 31, 32, 33, 47, 97, 200, 333};

  @Test
  void theExpectedBackendLoaded() {
    if (Boolean.getBoolean("percap.test.expectScalar")) {
      assertThat(Kernels.BACKEND.name()).isEqualTo("scalar");
      return;
    }
    String most =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .getVMOption("MaxVectorSize")
            .getValue();
    assertThat(Kernels.BACKEND.name())
        .isEqualTo("vector-" + Math.min(512, 8 * Integer.parseInt(most)));
  }

  @Test
  void twinsAgreeColdAndCompiledAndThenAllocateNothing() {
    compareTwins();
    Workload hot = new Workload(100);
    assertThat(Allocation.onceCompiled(600, () -> hot.run(Kernels.BACKEND))).isZero();
    compareTwins();
  }

  @Test
  void bitProductIsTheSignedSum() {
    for (int length : LENGTHS) {
      Workload work = new Workload(length);
      work.run(Kernels.BACKEND);
      for (int i = 0; i < work.count; i++) {
        float sum = 0;
        for (int j = 0; j < length; j++) {
          sum +=
              ((work.words[j / 32 * Kernels.padded(work.count) + i] >>> j) & 1) == 0
                  ? work.x[j]
                  : -work.x[j];
        }
        assertThat(work.signed[i]).isCloseTo(sum, within(0f));
      }
    }
  }

  @Test
  void combineReachesRowsBeyondSixteenBits() {
    int count = 70_003;
    float[][] rows = new float[count][];
    Arrays.setAll(rows, i -> new float[] {i % 7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    float[] factors = new float[count];
    float expected = 0;
    for (int i = 0; i < count; i += 3) {
      factors[i] = 1;
      expected += i % 7;
    }
    float[] out = Kernels.floats(1);
    Kernels.FLOATS.combine(rows, 0, count, factors, 1, out);
    assertThat(out[0]).isEqualTo(expected);
  }

  @Test
  void shortfallsHoldAtExtremeValues() {
    float[] fields = Arrays.copyOf(new float[] {-1e30f, 1e30f, Float.MIN_VALUE, -0f, 1}, PAD);
    float[] out = new float[PAD];
    Kernels.FLOATS.shortfalls(1, fields, out, 5);
    assertThat(out).isEqualTo(Arrays.copyOf(new float[] {1e30f, 0, 1, 1, 0}, PAD));
  }

  private static void compareTwins() {
    for (int length : LENGTHS) {
      Function<Backend, List<double[]>> results =
          backend -> {
            Workload work = new Workload(length);
            work.run(backend);
            return work.results();
          };
      List<double[]> expected = results.apply(Backend.scalar());
      List<double[]> actual = results.apply(Kernels.BACKEND);
      for (int k = 0; k < expected.size(); k++) {
        assertThat(actual.get(k))
            .as("output %d, length %d", k, length)
            .containsExactly(expected.get(k), within(0.0));
      }
    }
  }

  /** One call of every kernel. */
  private static final class Workload {
    final int length;
    final int count;
    final int[] words;
    final int[] blockA;
    final int[] blockB;
    final int[] distances = new int[TILE];
    final float[] scratch = new float[BitKernels.SCRATCH];
    final float[][] rows;
    final float[] x;
    final float[] factors;
    final float[] signed;
    final float[] mixed;
    final float[] shortfalls;
    final float[] fields;
    final float[] combined;
    final double[] u;
    final double[] v;
    final double[] sides;
    final double[] turned;
    final double[] move = {0.5, -1, 0.25, 0.5, 1};
    final double[] heading;
    final double[] byRows = new double[2 * PAD];
    final double[] byColumns;
    final double[] panelA;
    final double[] panelB;
    final double[] tile = new double[TILE];
    final double[] dots = new double[5];
    final int[] halves;
    final float[] overBytes;
    final float[] byteSum;
    final int[][] byteRows;
    final float[] byteFields = new float[ByteKernels.ROWS * PAD];
    final int roughWords;
    final int[] roughBlock;
    final float[] spans;
    final short[] tables;
    final float[] units;
    final float[] roughSums = new float[PAD + SketchKernels.ROWS];
    private final Random random;

    Workload(int length) {
      this.length = length;
      random = new Random(length);
      count = 3 + 2 * length;
      int rowWords = (length + 31) / 32;
      words = random.ints((long) rowWords * Kernels.padded(count)).toArray();
      blockA = random.ints((long) PAD * rowWords).toArray();
      blockB = random.ints((long) PAD * rowWords).toArray();
      halves = new int[2 * blockA.length];
      overBytes = floats(Integer.BYTES * blockA.length);
      byteRows = new int[ByteKernels.ROWS][];
      Arrays.setAll(byteRows, _ -> random.ints(blockA.length).toArray());
      byteSum = new float[overBytes.length];
      roughWords = Math.ceilDiv(length, SketchKernels.BITS);
      roughBlock = random.ints((long) SketchKernels.HALF * roughWords).toArray();
      spans = Arrays.copyOf(floats(length), length + SketchKernels.SPAN * SketchKernels.BITS);
      tables = new short[SketchKernels.TABLES * roughWords];
      units = new float[roughWords];
      rows = new float[count][];
      Arrays.setAll(rows, _ -> floats(length));
      x = floats(length);
      factors = floats(count);
      signed = Kernels.floats(count);
      fields = Kernels.floats(count);
      mixed = Kernels.floats(length);
      shortfalls = Kernels.floats(length);
      combined = Kernels.floats(length);
      u = widen(floats(length));
      v = widen(floats(length));
      sides = Arrays.stream(u).map(entry -> entry < 0 ? -1 : 1).toArray();
      turned = widen(floats(length));
      heading = widen(floats(length));
      byColumns = Kernels.doubles(length);
      panelA = widen(floats(PAD * length));
      panelB = widen(floats(PAD * length));
    }

    void run(Backend backend) {
      backend.bits().multiply(words, Kernels.padded(count), x, length, signed, 0, count, scratch);
      backend.bits().distances(blockA, blockB, distances);
      backend.rough().tabulate(spans, roughWords, tables, units);
      backend.rough().multiply(roughBlock, roughWords, tables, units, roughSums, PAD);
      backend.bytes().multiply(byteRows, overBytes, byteFields);
      backend.bytes().add(byteRows, overBytes, byteRows.length, byteSum);
      dots[0] = backend.floats().dot(x, rows[0], length);
      backend.floats().mix(2, x, -3, rows[1], mixed, length);
      backend.floats().shortfalls(1, x, shortfalls, length);
      backend.floats().multiply(rows, 0, count, x, length, fields);
      backend.floats().combine(rows, 0, count, factors, length, combined);
      dots[1] = backend.doubles().dot(u, v, length);
      backend.ints().addHalves(blockA, halves);
      dots[2] = backend.ints().firstAtMost(halves, length / 3, length, -28_000);
      dots[3] = backend.doubles().firstAtMost(u, length / 3, length, -4);
      dots[4] = backend.doubles().firstNear(u, heading, turned, sides, length / 3, length, 0.125);
      backend.doubles().turn(move, turned, heading, u);
      backend.doubles().addScaled(3, u, v, length);
      backend.doubles().subtractProduct(panelA, panelB, length / 5, length, tile);
      backend.doubles().subtractRows(panelA, length / 5, length, u, byRows, PAD);
      backend.doubles().subtractColumns(panelA, length / 5, length, panelB, PAD, byColumns);
    }

    List<double[]> results() {
      return List.of(
          widen(signed),
          widen(roughSums),
          Arrays.stream(distances).asDoubleStream().toArray(),
          Arrays.stream(halves).asDoubleStream().toArray(),
          dots,
          widen(byteSum),
          widen(Arrays.copyOf(byteFields, ByteKernels.ROWS)),
          widen(mixed),
          widen(shortfalls),
          widen(fields),
          widen(combined),
          v,
          turned,
          heading,
          tile,
          byRows,
          byColumns);
    }

    private float[] floats(int size) {
      float[] values = Kernels.floats(size);
      for (int j = 0; j < size; j++) {
        values[j] = random.nextInt(-4, 5);
      }
      return values;
    }

    private static double[] widen(float[] values) {
      return IntStream.range(0, values.length).mapToDouble(j -> values[j]).toArray();
    }
  }
}
