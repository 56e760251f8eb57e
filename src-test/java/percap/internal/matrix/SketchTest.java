package percap.internal.matrix;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;

@Tag("backend")
class SketchTest {
  @ParameterizedTest
  @CsvSource({"1,1,1", "33,31,20", "97,129,97", "700,333,481", "4100,2113,3999"})
  void bitsAreRightToAFifthOfAPercent(int count, int dimension, int used) {
    BitMatrix bits = new BitMatrix(count, dimension);
    Random random = new Random(count);
    for (int i = 0; i < count; i++) {
      for (int k = 0; k < bits.words; k++) {
        bits.strip(i)[bits.place(i) + k * bits.stride] = random.nextInt();
      }
    }
    Sketch sketch = new BitSketch(bits, bits.transposed(dimension), count, dimension);
    // The scalar twin rounds every input, and the vector one every fifth.
    double error = Kernels.BACKEND.lanes() == Kernels.PAD ? 0.002 : 0.004;
    assertClose(sketch, new BitProducts(bits, count, dimension), used, dimension, error);
  }

  /** All entries and inputs agree in sign, so every sum is as large as it can be. */
  @ParameterizedTest
  @CsvSource({"1e-20", "0.53", "0.5333", "1", "1.06", "1e20"})
  void noSumOfBitsOverflows(float weight) {
    BitMatrix ones = new BitMatrix(64, 480);
    float[] weights = Kernels.floats(480);
    Arrays.fill(weights, 0, 480, weight);
    float[] fields = Kernels.floats(64);
    new BitSketch(ones, ones.transposed(480), 64, 480).fields(weights, 64, fields);
    assertThat(fields[63] / (480 * weight)).isBetween(0.99f, 1.01f);
  }

  @ParameterizedTest
  @CsvSource({"700,401,700", "1100,333,999"})
  void bytesAreRightToAPercent(int count, int dimension, int used) {
    Products products = gaussian(count, dimension);
    assertClose(requireNonNull(products.sketch()), products, used, dimension, 0.01);
  }

  @Test
  void patternsOutOfFocusCountAsZero() {
    Sketch sketch = requireNonNull(gaussian(700, 401).sketch());
    float[] weights = normals(401);
    float[] all = Kernels.floats(700);
    float[] near = Kernels.floats(700);
    sketch.fields(weights, 700, all);
    assertThat(sketch.focus(all, 650, 5)).isTrue();
    sketch.fields(weights, 650, near);
    for (int i = 0; i < 650; i++) {
      assertThat(near[i]).isEqualTo(all[i] > 5 ? 0 : all[i]);
    }
  }

  private static Products gaussian(int count, int dimension) {
    Ensemble ensemble = Ensemble.independent().withInputs(Inputs.GAUSSIAN);
    return Handles.open(ensemble.at(dimension).draw(1, 0, count)).products();
  }

  private static void assertClose(
      Sketch sketch, Products exact, int count, int dimension, double share) {
    float[][] fields = {Kernels.floats(2 * count), Kernels.floats(2 * count)};
    sketch.fields(normals(dimension), count, fields[0]);
    exact.fields(normals(dimension), count, fields[1]);
    assertThat(error(fields, count)).isLessThan(share);
    float[][] sums = {Kernels.floats(dimension), Kernels.floats(dimension)};
    sketch.combine(normals(count), count, sums[0]);
    exact.combine(normals(count), count, sums[1]);
    assertThat(error(sums, sums[0].length)).isLessThan(share);
    sketch.fields(normals(dimension), count, fields[0]);
    assertThat(error(fields, count)).as("after the other product").isLessThan(share);
  }

  private static double error(float[][] pair, int length) {
    double error = 0;
    double size = 0;
    for (int i = 0; i < length; i++) {
      error += Math.pow(pair[0][i] - pair[1][i], 2);
      size += Math.pow(pair[1][i], 2);
    }
    return Math.sqrt(error / size);
  }

  private static float[] normals(int length) {
    Random random = new Random(length);
    float[] values = Kernels.floats(length);
    for (int j = 0; j < length; j++) {
      values[j] = (float) random.nextGaussian();
    }
    return values;
  }
}
