package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** {@code threshold} and {@code manifolds}. */
class OwnDataCommandsTest {
  @TempDir Path folder;

  @Test
  void generatedInstancesHaveTheThresholdsOfTheirEnsemble() {
    for (String ensemble : List.of("independent -n 20", "pairs --overlap 0.5 -n 20")) {
      StringJoiner files = new StringJoiner(" ");
      for (int k = 0; k < 7; k++) {
        Path file = folder.resolve(k + (k % 2 == 0 ? ".npy" : ".csv"));
        Run.ok("generate " + ensemble + " --count 120 --instance " + k + " -o " + file);
        files.add(file.toString());
      }
      for (String kappa : List.of(" --kappa 0", " --kappa 0.5")) {
        JsonNode own = Run.json("threshold " + files + kappa).getFirst();
        JsonNode drawn = Run.json("capacity " + ensemble + " --instances 7" + kappa).getFirst();
        for (String key : List.of("brackets", "alpha", "stderr", "ci95", "instances")) {
          assertThat(own.get(key)).isEqualTo(drawn.get(key));
        }
        assertThat(own.get("theory").isNull()).isTrue();
      }
    }
  }

  @Test
  void aFileThatIsTooShortIsCensoredAndOneOfAnotherWidthRefused() {
    Path few = folder.resolve("few.csv");
    Path wide = folder.resolve("wide.csv");
    Run.ok("generate independent -n 20 --count 10 -o " + few);
    Run.ok("generate independent -n 21 --count 90 -o " + wide);
    Run run = Run.of("threshold " + few + " --json");
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).contains("[[10,null]]", "generate more rows");
    Run.refused("threshold " + few + " " + wide, "wide.csv: has 21 features");
  }

  @Test
  void layersShareTheirDichotomiesAndGiveARowEach() throws IOException {
    Path plain = clouds("plain.csv", 1, 2);
    Path scaled = clouds("=scaled.csv", 1024, 2);
    Path tight = clouds("tight.csv", 1, 8);
    Path plot = folder.resolve("layers.png");
    List<JsonNode> rows =
        Run.json("manifolds " + plain + " " + scaled + " " + tight + " --trials 20 --plot " + plot);
    assertThat(rows).hasSize(3).allMatch(row -> row.get("classes").asInt() == 6);
    assertThat(rows.get(1).get("brackets")).isEqualTo(rows.get(0).get("brackets"));
    assertThat(rows.get(2).get("alpha").asDouble())
        .isGreaterThan(rows.get(0).get("alpha").asDouble());
    assertThat(plot).isNotEmptyFile();

    JsonNode control =
        Run.json("manifolds " + tight + " --per-class 5 --shuffle-labels").getFirst();
    assertThat(control.get("rows").asInt()).isEqualTo(30);
    assertThat(control.get("critical_dimension").asDouble()).isBetween(12.0, 17.0);
  }

  @Test
  void aRunOfManifoldsResumesOnTheSameDataAlone() throws IOException {
    String command = "manifolds " + clouds("data.csv", 1, 2) + " --trials ";
    String out = " --out " + folder.resolve("run");
    Run.ok(command + 5 + out);
    assertThat(Run.json(command + 12 + out).getFirst().get("reused").asInt()).isEqualTo(5);
    assertThat(findings(command + 12 + out)).isEqualTo(findings(command + 12));
    clouds("data.csv", 1, 3);
    Run.refused(command + 12 + out, "another experiment", "checksum");
    Run.refused("capacity independent -n 5" + out, "is of a run of manifolds, not of capacity");
  }

  /** The field's own code finds 108 to 110 dimensions. */
  @Test
  void theOrlFacesHaveTheirKnownCriticalDimension() {
    JsonNode row =
        Run.json("manifolds " + SeparableCommandTest.publicData().resolve("ORL.mat")).getFirst();
    double reach = 2 * row.get("critical_dimension_stderr").asDouble();
    assertThat(reach).isLessThan(4);
    assertThat(row.get("critical_dimension").asDouble()).isBetween(108 - reach, 110 + reach);
  }

  /** A folder that a release wrote, for the data beside it. It is never rewritten. */
  @Test
  void aManifoldsFolderOfFormatOneOpensWhole() throws IOException {
    Path fixture = Path.of("resources/runs/format-1/manifolds");
    for (String file : List.of("run.json", "instances.csv")) {
      Files.copy(fixture.resolve(file), folder.resolve(file));
    }
    String command = "manifolds " + fixture.resolve("data.csv") + " --per-class 3 --trials 8";
    JsonNode resumed = Run.json(command + " --out " + folder).getFirst();
    assertThat(resumed.get("reused").asInt()).isEqualTo(8);
    assertThat(resumed.get("brackets")).isEqualTo(Run.json(command).getFirst().get("brackets"));
  }

  /** Six classes of eight points in 60 features. */
  private Path clouds(String name, double scale, double spread) throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int label = 0; label < 6; label++) {
      double[] centre = random.doubles(60, -spread, spread).toArray();
      for (int point = 0; point < 8; point++) {
        for (double entry : centre) {
          text.append(scale * (entry + random.nextGaussian())).append(',');
        }
        text.append("class ").append(label).append('\n');
      }
    }
    return Files.writeString(folder.resolve(name), text);
  }
}
