package percap.internal.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.patterns.Patterns;

@Tag("backend")
class PatternMatrixTest {
  @ParameterizedTest
  @CsvSource({
    "bits,1,1",
    "bits,33,31",
    "bits,70,64",
    "bits,401,333",
    "bits,4100,2113",
    "floats,2100,1030",
    "bytes,37,5",
    "bytes,2300,1001",
    "two,70,130",
    "floats,19,7",
    "floats,50,100",
    "doubles,17,33"
  })
  void everyStorageKeepsItsRowsAndMultipliesThem(String storage, int count, int dimension) {
    Random random = new Random(count);
    double[][] rows = new double[count][dimension];
    int[] labels = IntStream.range(0, count).map(_ -> random.nextBoolean() ? 1 : -1).toArray();
    for (double[] row : rows) {
      Arrays.setAll(
          row,
          _ ->
              switch (storage) {
                case "bits" -> Math.signum(random.nextGaussian());
                case "bytes" -> random.nextInt(-100, 156) / 128.0;
                case "two" -> random.nextBoolean() ? 0.1 : 0.7;
                case "floats" -> (float) random.nextGaussian();
                default -> random.nextGaussian();
              });
    }
    Patterns patterns = Patterns.of(rows, labels);
    assertThat(Handles.open(patterns) instanceof BitPatterns).isEqualTo(storage.equals("bits"));
    for (int i = 0; i < count; i++) {
      double[] row = new double[dimension];
      patterns.row(i, row);
      for (int j = 0; j < dimension; j++) {
        rows[i][j] *= labels[i];
      }
      double[] expected = rows[i];
      assertThat(IntStream.range(0, dimension).allMatch(j -> row[j] == expected[j])).isTrue();
      assertThat(patterns.label(i)).isEqualTo(labels[i]);
    }
    checkProducts(Handles.open(patterns).products(), rows, random);
  }

  private static void checkProducts(Products products, double[][] rows, Random random) {
    int count = rows.length;
    int dimension = rows[0].length;
    double[] weights =
        Arrays.copyOf(
            random.doubles(dimension, -1, 1).toArray(), Kernels.doubles(dimension).length);
    double[] multipliers =
        Arrays.copyOf(random.doubles(count).toArray(), Kernels.doubles(count).length);
    double rough = 1e-4 * Math.max(1, count / 1000);
    double[] fields = Kernels.doubles(count);
    double[] sum = Kernels.doubles(dimension);
    float[] roughFields = Kernels.floats(count);
    float[] roughSum = Kernels.floats(dimension);
    products.fields(weights, count, fields);
    products.combine(multipliers, count, sum);
    // Twice, since each product must leave the other's buffers fit for use.
    for (int pass = 0; pass < 2; pass++) {
      products.fields(narrow(weights), count, roughFields);
      products.combine(narrow(multipliers), count, roughSum);
    }
    for (int i = 0; i < count; i++) {
      assertThat(fields[i]).isCloseTo(dot(rows[i], weights), within(1e-11));
      assertThat((double) roughFields[i]).isCloseTo(fields[i], within(rough));
    }
    for (int j = 0; j < sum.length; j++) {
      double expected = 0;
      for (int i = 0; j < dimension && i < count; i++) {
        expected += multipliers[i] * rows[i][j];
      }
      assertThat(sum[j]).isCloseTo(expected, within(1e-11));
      assertThat((double) roughSum[j]).isCloseTo(expected, within(rough));
    }
    int[] a = random.ints(16, 0, count).toArray();
    int[] b = random.ints(16, 0, count).toArray();
    double[] tile = new double[256];
    products.block(a).negatedOverlaps(products.block(b), tile, new int[tile.length]);
    for (int k = 0; k < tile.length; k++) {
      assertThat(-tile[k]).isCloseTo(dot(rows[a[k / 16]], rows[b[k % 16]]), within(1e-11));
    }
  }

  @Test
  void badRowsAreRefusedWithTheirPlace() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Patterns.of(new double[][] {{1, 2}, {1}}, new int[] {1, 1}))
        .withMessageContaining("row 1 has 1 entries");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Patterns.of(new double[][] {{1, Double.NaN}}, new int[] {1}))
        .withMessageContaining("row 0, column 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Patterns.of(new double[][] {{1}}, new int[] {0}))
        .withMessageContaining("label 0 is 0");
    assertThatIllegalArgumentException().isThrownBy(() -> Patterns.of(new double[0][], new int[0]));
  }

  private static double dot(double[] row, double[] other) {
    return IntStream.range(0, row.length).mapToDouble(j -> row[j] * other[j]).sum();
  }

  static float[] narrow(double[] values) {
    float[] narrow = new float[values.length];
    for (int j = 0; j < values.length; j++) {
      narrow[j] = (float) values[j];
    }
    return narrow;
  }
}
