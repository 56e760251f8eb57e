package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** On the files that generate writes, threshold must find what capacity does. */
class ThresholdCommandTest {
  private static final int INSTANCES = 6;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "biased --label-bias 0.4, --kappa 0.3, --bias",
    "biased --input-bias 0.3 --inputs gaussian, --kappa 0, --bias",
    "independent, --weights binary, --kappa 0",
    "sequence, --weights binary --kappa 0.5, --threads 1"
  })
  void aBiasAndBinaryWeightsGiveTheEnsemblesThresholds(String ensemble, String both, String own) {
    JsonNode drawn = Run.json("capacity " + ensemble + " -n 11 --instances 6 " + both).getFirst();
    JsonNode read = Run.json("threshold" + files(ensemble, 11) + " " + both + " " + own).getFirst();
    assertThat(read.get("brackets")).isEqualTo(drawn.get("brackets"));
  }

  @Test
  void binaryWeightsRefuseWhatTheyCannotTake() {
    Run.refused(
        "threshold --weights binary" + files("independent --inputs gaussian", 5),
        "take only +1 and -1");
    Run.refused("threshold --weights binary --bias" + files("independent", 6), "no bias to learn");
    Run.refused("threshold --weights binary" + files("independent", 63), "N can be at most 62");
  }

  @Test
  void sizesAreFittedAtOnceOrFromAFolderEach() {
    String small = files("independent", 8);
    String large = files("independent", 16);
    Run.refused("threshold" + large + small, "has 8 features", "or --extrapolate");
    List<JsonNode> fitted = findings("threshold --extrapolate" + large + small);
    assertThat(fitted.getLast().get("alpha"))
        .isEqualTo(
            findings("capacity independent -n 8,16 --instances 6 --extrapolate")
                .getLast()
                .get("alpha"));
    Run.ok("threshold --out " + folder.resolve("a") + large);
    Run.ok("threshold --out " + folder.resolve("b") + small);
    assertThat(findings("merge --extrapolate " + folder.resolve("a") + " " + folder.resolve("b")))
        .isEqualTo(fitted);
  }

  @Test
  void aFolderRefusesOtherDataAndAPrecisionEndsWithTheFiles() {
    String out = " --out " + folder.resolve("run");
    String files = files("independent", 8);
    JsonNode all = Run.json("threshold --precision 0.001" + files + out).getFirst();
    assertThat(all.get("instances").asInt()).isEqualTo(INSTANCES);
    assertThat(all.get("notes").toString()).contains("was not reached");
    Run.refused("threshold --instances 7" + files, "the files hold only 6");
    Run.refused("threshold" + files("sequence", 8) + out, "holds another experiment", "checksum");
    Run.ok("threshold" + files + " --out " + folder.resolve("other"));
    Run.refused(
        "merge " + folder.resolve("run") + " " + folder.resolve("other"), "holds other data than");
    Run.refused("threshold" + files + files, "is given twice");
    Run.refused("threshold --dry-run" + files + files("sequence", 9), "has 9 features");
  }

  private String files(String ensemble, int dimension) {
    StringBuilder names = new StringBuilder();
    for (int i = 0; i < INSTANCES; i++) {
      Path file = folder.resolve(dimension + "-" + i + ".npy");
      Run.ok(
          "generate %s -n %d --count 90 --instance %d -o %s"
              .formatted(ensemble, dimension, i, file));
      names.append(' ').append(file);
    }
    return names.toString();
  }
}
