package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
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

  /** Public data sets and their answers, in the folder that the property percap.data names. */
  @TestFactory
  Stream<DynamicTest> matchesIndependentSolversOnRealData() throws IOException {
    Optional<Path> folder =
        Optional.ofNullable(System.getProperty("percap.data"))
            .map(Path::of)
            .or(() ->
                Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                    .map(above -> above.resolve("shared/data"))
                    .filter(Files::isDirectory)
                    .findFirst());
    assumeTrue(folder.isPresent());
    return Files.readAllLines(folder.get().resolve("expected.csv")).stream()
        .skip(1)
        .map(line -> DynamicTest.dynamicTest(line, () -> check(folder.get(), line.split(",", -1))));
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
