package percap.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.solver.Separability;

class GenerateCommandTest {
  private static final String ENSEMBLE =
      "distance --d-in 0.2 --d-out 0.5 --inputs gaussian -n 10 --seed 9";

  @TempDir Path folder;

  @Test
  void theFileHoldsTheInstanceThatCapacityMeasured() throws IOException {
    double[][] table = csv();
    double[][] inputs =
        Arrays.stream(table).map(row -> Arrays.copyOf(row, 10)).toArray(double[][]::new);
    int[] labels = Arrays.stream(table).mapToInt(row -> (int) row[10]).toArray();
    int stored = Separability.threshold(Problem.of(Patterns.of(inputs, labels))).low();
    assertThat(stored / 2)
        .isEqualTo(
            Run.json("capacity " + ENSEMBLE + " --instances 3")
                .getFirst()
                .at("/brackets/2/0")
                .asInt());
  }

  @Test
  void npyHoldsTheSameNumbers() throws IOException {
    byte[] bytes = Files.readAllBytes(generate("x.npy"));
    int start = 10 + bytes[8];
    assertThat(start % 64).isZero();
    assertThat(new String(bytes, 1, start - 1, US_ASCII))
        .startsWith("NUMPY")
        .contains("'<f8'", "(60, 11)")
        .endsWith("\n");
    double[] values = new double[(bytes.length - start) / 8];
    ByteBuffer.wrap(bytes)
        .position(start)
        .order(ByteOrder.LITTLE_ENDIAN)
        .asDoubleBuffer()
        .get(values);
    assertThat(values).isEqualTo(Arrays.stream(csv()).flatMapToDouble(Arrays::stream).toArray());
  }

  private double[][] csv() throws IOException {
    return Files.readAllLines(generate("x.csv")).stream()
        .map(line -> Arrays.stream(line.split(",", -1)).mapToDouble(Double::parseDouble).toArray())
        .toArray(double[][]::new);
  }

  private Path generate(String name) {
    Run.ok("generate " + ENSEMBLE + " --count 30 --instance 2 -o " + folder.resolve(name));
    return folder.resolve(name);
  }
}
