package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static percap.cli.Run.findings;
import static percap.cli.Run.json;
import static percap.cli.Run.ok;
import static percap.cli.Run.refused;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.ensemble.Ensemble;
import percap.patterns.Patterns;
import tools.jackson.databind.JsonNode;

/** {@code volume}, {@code transfer}, and {@code capacity} with binary weights. */
class VolumeCommandsTest {
  @TempDir Path folder;

  @Test
  void binaryFreeEnergyAndOmegaEqualThoseOfAPlainSum() {
    JsonNode row =
        json("volume distance --d-in 0.2 --d-out 0.5 -n 10 --alpha 0.6 --weights binary --beta 1.5 --instances 1 --seed 4")
            .getFirst();
    Patterns pairs = Ensemble.distance(0.2, 0.5).at(10).draw(4, 0, 6);
    double[] z = new double[3];
    double errorSum = 0;
    for (int bits = 0; bits < 1 << 10; bits++) {
      int[] errors = new int[2];
      for (int i = 0; i < pairs.count(); i++) {
        errors[i % 2] += field(pairs, i, bits) > 0 ? 0 : 1;
      }
      z[0] += Math.exp(-1.5 * errors[0]) / 1024;
      z[1] += Math.exp(-1.5 * errors[1]) / 1024;
      double term = Math.exp(-1.5 * (errors[0] + errors[1])) / 1024;
      z[2] += term;
      errorSum += term * (errors[0] + errors[1]);
    }
    assertThat(row.get("free_energy").asDouble()).isCloseTo(-Math.log(z[2]) / 15, within(1e-12));
    assertThat(row.get("errors").asDouble()).isCloseTo(errorSum / z[2], within(1e-12));
    assertThat(row.get("omega").asDouble())
        .isCloseTo(Math.log(Math.sqrt(z[0] * z[1]) / z[2]) / 15, within(1e-12));
    assertThat(row.get("error_histogram").valueStream().mapToDouble(JsonNode::asDouble).sum())
        .isEqualTo(1024);
    assertThat(row.get("notes").toString()).contains("even N");
  }

  @Test
  void binaryCountsVanishAtTheThresholds() {
    String instances = " -n 15 --weights binary --instances 40";
    JsonNode brackets = json("capacity independent" + instances).getFirst().get("brackets");
    JsonNode volume = json("volume independent --alpha 0.8" + instances).getFirst();
    double logs = 0;
    int solvable = 0;
    for (int k = 0; k < 40; k++) {
      long solutions = volume.get("solutions").get(k).asLong();
      assertThat(solutions > 0).isEqualTo(brackets.get(k).get(0).asInt() >= 12);
      logs += solutions > 0 ? Math.log((double) solutions) : 0;
      solvable += solutions > 0 ? 1 : 0;
    }
    assertThat(volume.get("solvable").asDouble())
        .isEqualTo(solvable / 40.0)
        .isStrictlyBetween(0.0, 1.0);
    assertThat(volume.get("entropy").asDouble()).isCloseTo(logs / solvable / 15, within(1e-12));
  }

  @Test
  void binaryCapacityLiesNearTheZeroEntropyLoad() {
    JsonNode row = json("capacity independent --weights binary -n 23 --instances 300").getFirst();
    assertThat(row.get("theory").asDouble()).isCloseTo(0.833079, within(1e-6));
    assertThat(row.get("alpha").asDouble()).isBetween(0.8, 0.93);
    assertThat(
            json("capacity pairs --overlap 0.6 --weights binary -n 5")
                .getFirst()
                .get("inputs")
                .asString())
        .isEqualTo("binary");
  }

  @Test
  void aboveCapacityThereIsNoNumberButANote() {
    JsonNode row =
        json("volume distance --d-in 0 --d-out 1 -n 10 --alpha 1 --instances 3").getFirst();
    assertThat(row.get("solvable").asDouble()).isZero();
    assertThat(List.of("entropy", "omega", "theory")).allMatch(key -> row.get(key).isNull());
    assertThat(row.get("notes").toString())
        .contains("no instance has a solution", "above the capacity");
  }

  @Test
  void measuredTransferAgreesWithItsTheory() {
    JsonNode row = json("transfer --d-in 0.1 --alpha 1 -n 50 --instances 300").getFirst();
    JsonNode measured = row.get("measured");
    assertThat(measured.get("d_out_gibbs").asDouble()).isCloseTo(0.259092, within(0.012));
    assertThat(measured.get("d_out_max_margin").asDouble()).isCloseTo(0.214031, within(0.015));
    JsonNode chances = measured.get("distribution");
    assertThat(chances).hasSize(51);
    double mean = 0;
    for (int k = 0; k <= 50; k++) {
      mean += chances.get(k).asDouble() * k / 50;
    }
    assertThat(mean).isCloseTo(measured.get("d_out_gibbs").asDouble(), within(1e-12));
    JsonNode predicted = json("transfer --d-in 0.1 --alpha 1").getFirst();
    assertThat(predicted.get("d_out_gibbs").asDouble()).isCloseTo(0.2590917065, within(1e-8));
    assertThat(predicted.has("measured")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "volume distance --d-in 0.2 --d-out 0.3 -n 10 --alpha 0.3,1.1",
        "volume independent -n 6 --alpha 2 --beta 0.5,2",
        "volume independent -n 9 --alpha 0.4,0.9 --weights binary --beta 1",
        "transfer --d-in 0.2 --alpha 0.5,1.9 -n 10",
        "capacity independent --weights binary -n 7,9"
      })
  void aResumedSweepEqualsAWholeOneAndIsDrawn(String command) throws IOException {
    String out = " --out " + folder.resolve("run");
    ok(command + " --instances 3" + out);
    Path plot = folder.resolve("plot.svg");
    assertThat(findings(command + " --instances 6 --plot " + plot + out))
        .isEqualTo(findings(command + " --instances 6"));
    assertThat(json(command + " --instances 6" + out))
        .allMatch(row -> row.get("reused").asInt() == 6);
    assertThat(Files.readString(plot)).contains("<svg");
    assertThat(ok(command + " --instances 6 --csv" + out)).hasLineCount(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "volume | entropy | volume distance --d-in 0.2 --d-out 0.3 -n 10 --alpha 0.3,1.1 --instances 4",
        "counts | free_energy | volume independent -n 9 --alpha 0.9 --weights binary --beta 1 --instances 4",
        "transfer | measured | transfer --d-in 0.2 --alpha 0.5,1.9 -n 10 --instances 4",
        "binary | brackets | capacity independent --weights binary -n 9 --instances 4"
      })
  void foldersOfFormatOneOpenWhole(String name, String key, String command) throws IOException {
    Path fixture = Path.of("resources/runs/format-1", name);
    for (String file : List.of("run.json", "instances.csv")) {
      Files.copy(fixture.resolve(file), folder.resolve(file));
    }
    List<JsonNode> resumed = json(command + " --out " + folder);
    assertThat(resumed).allMatch(row -> row.get("reused").asInt() == 4);
    assertThat(resumed.stream().map(row -> row.get(key)))
        .containsExactlyElementsOf(
            Files.readAllLines(fixture.resolve("result.jsonl")).stream()
                .map(line -> Run.parse(line).get(key))
                .toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "volume independent -n 20 | --alpha is required",
        "volume independent -n 20 --alpha 0.01 | leaves no patterns",
        "volume independent -n 1 --alpha 1 | N of 2 or more",
        "volume independent -n 20 --alpha 1 --beta 0 | --beta is 0",
        "volume biased -n 20 --alpha 1 | learns a bias",
        "volume independent -n 900000 --alpha 1 | are available",
        "volume independent -n 9 --alpha 1 --weights binary --inputs gaussian | --inputs binary",
        "volume independent -n 61 --alpha 0.5 --weights binary --beta 1 | would take roughly",
        "capacity independent -n 200 --weights binary | beyond reach, and one instance would take",
        "capacity independent -n 63 --weights binary | at most 62",
        "capacity independent -n 31 --weights binary --max-hours 1e-9 | --max-hours",
        "capacity independent -n 9 --weights binary --method perceptron | always exact",
        "transfer --d-in 0.1 --alpha 1 --instances 5 | needs -n",
        "transfer --d-in 1.5 --alpha 1 | --d-in is 1.5"
      })
  void badInputNamesItsCause(String line, String cause) {
    refused(line, cause);
  }

  private static double field(Patterns patterns, int pattern, int bits) {
    double[] row = new double[patterns.dimension()];
    patterns.row(pattern, row);
    double field = 0;
    for (int j = 0; j < row.length; j++) {
      field += (bits >> j & 1) == 1 ? row[j] : -row[j];
    }
    return field;
  }
}
