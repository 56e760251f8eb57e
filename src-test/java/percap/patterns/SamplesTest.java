package percap.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import percap.internal.handles.Handles;
import percap.internal.packing.Storage;

class SamplesTest {
  @ParameterizedTest
  @CsvSource({
    "two values,BITS",
    "constant,BITS",
    "pixels,INT8",
    "shifted and scaled counts,INT8",
    "257 steps,FLOATS",
    "floats,FLOATS",
    "shifted floats,FLOATS",
    "one fine digit,DOUBLES",
    "extremes,DOUBLES"
  })
  void theSmallestStorageGivesEveryEntryBack(String kind, Storage storage) {
    Random random = new Random(1);
    double[][] rows = new double[300][70];
    for (int i = 0; i < rows.length; i++) {
      int row = i;
      Arrays.setAll(
          rows[i],
          j ->
              switch (kind) {
                case "two values" -> random.nextBoolean() ? 0.1 * j : -1e9 / 3;
                case "constant" -> j / 7.0;
                case "pixels" -> (row + j) % 256;
                case "shifted and scaled counts" -> Math.scalb(0x1p23 + random.nextInt(9), j - 30);
                case "257 steps" -> row % 257;
                case "floats" -> (float) random.nextGaussian();
                case "shifted floats" -> 0x1p30 + random.nextInt(1 << 20) / 1024.0;
                case "one fine digit" -> random.nextInt(3) + (row == 299 && j == 69 ? 1e-12 : 0);
                default -> Math.pow(10, random.nextInt(-323, 100));
              });
    }
    Samples samples = Samples.of(rows);
    assertThat(Handles.open(samples).storage()).isEqualTo(storage);
    double[] back = new double[70];
    for (int i = 0; i < rows.length; i++) {
      samples.row(i, back);
      assertThat(back).isEqualTo(rows[i]);
    }
  }

  @Test
  void buffersAreReadFromTheirPositionAndLeftThere() {
    DoubleBuffer doubles = DoubleBuffer.wrap(new double[] {9, 1, 2, -3, 4}).position(1);
    for (Samples samples :
        new Samples[] {
          Samples.of(doubles, 2),
          Samples.of(FloatBuffer.wrap(new float[] {1, 2, -3, 4}), 2),
          Samples.of(ByteBuffer.wrap(new byte[] {1, 2, -3, 4}), 2)
        }) {
      double[] row = new double[2];
      samples.row(1, row);
      assertThat(row).containsExactly(-3, 4);
    }
    assertThat(doubles.position()).isOne();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Samples.of(doubles, 3))
        .withMessageContaining("4 entries do not make rows of 3");
  }
}
