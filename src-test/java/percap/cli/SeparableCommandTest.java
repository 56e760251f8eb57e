package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SeparableCommandTest {
  @Test
  void answersInTheFilesOwnUnits(@TempDir Path folder) throws IOException {
    String line =
        "separable " + Files.writeString(folder.resolve("a"), "x,kind\n10,=a\n14,b\n20,b\n");
    JsonNode row = Run.json(line + " --margin").getFirst();
    assertThat(row.get("margin").asDouble()).isCloseTo(2, withinPercentage(1e-4));
    assertThat(row.get("support_rows")).map(JsonNode::asInt).containsExactlyInAnyOrder(1, 2);
    assertThat(Run.ok(line + " --no-bias")).contains("not separable", "conflict");
    assertThat(Run.ok(line + " --margin --kappa 3")).contains("not separable");
    assertThat(Run.ok(line + " --positive =a --csv")).contains(",'=a,");
    Run.refused(line + " --positive c", "--positive", "=a, b");
  }

  /** Public data sets and their answers. */
  @TestFactory
  Stream<DynamicTest> matchesIndependentSolversOnRealData() throws IOException {
    Path folder = publicData();
    return Files.readAllLines(folder.resolve("expected.csv")).stream()
        .skip(1)
        .map(line -> DynamicTest.dynamicTest(line, () -> check(folder, line.split(",", -1))));
  }

  /** The folder that the property percap.data names. Without one, the test is skipped. */
  static Path publicData() {
    Optional<Path> folder =
        Optional.ofNullable(System.getProperty("percap.data"))
            .map(Path::of)
            .or(() ->
                Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                    .map(above -> above.resolve("shared/data"))
                    .filter(Files::isDirectory)
                    .findFirst());
    assumeTrue(folder.isPresent());
    return folder.get();
  }

  @Test
  void aGzippedTableTakesItsLabelsFromASecondFile(@TempDir Path folder) throws IOException {
    Path data = folder.resolve("data.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(data))) {
      out.write("10 1\n14 1\n20 1\n".getBytes(StandardCharsets.UTF_8));
    }
    Path labels = Files.writeString(folder.resolve("labels"), "no\nyes\nyes\n");
    JsonNode row =
        Run.json("separable " + data + " --labels " + labels + " --margin --threads 1").getFirst();
    assertThat(row.get("features").asInt()).isEqualTo(2);
    assertThat(row.get("margin").asDouble()).isCloseTo(2, withinPercentage(1e-4));
  }

  @Test
  void aGapOfOneLastDigitIsNeverCalledNotSeparable(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "0,a\n1,a\n1.0000000000000002,b\n2,b\n");
    Run run = Run.of("separable " + file + " --json");
    JsonNode separable = Run.parse(run.out()).get("separable");
    assertThat(separable.toString()).isNotEqualTo("false");
    assertThat(run.status()).isEqualTo(separable.isNull() ? 3 : 0);
  }

  private static void check(Path folder, String[] expected) {
    String line =
        "separable "
            + folder.resolve(expected[0])
            + " --positive "
            + expected[1]
            + (expected[2].equals("true") ? "" : " --no-bias");
    assertThat(Run.json(line).getFirst().get("separable").toString())
        .as(line)
        .isEqualTo(expected[3]);
    if (!expected[4].isEmpty()) {
      assertThat(Run.json(line + " --margin").getFirst().get("margin").asDouble())
          .as(line)
          .isCloseTo(Double.parseDouble(expected[4]), withinPercentage(1e-4));
    }
  }
}
