package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.json;
import static percap.cli.Run.ok;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What is only a bound, or was rounded, is named so in every output. */
class BoundsTest {
  private static final String FROZEN = "volume independent -n 30 --alpha 3 --instances 1 --beta ";

  @TempDir Path folder;

  /** This instance has weights that make 7 errors. */
  @Test
  void aVolumeBeyondReachHasBoundsAndNoValue() throws IOException {
    String out = " --out " + folder.resolve("run");
    JsonNode row = json(FROZEN + "1000" + out).getFirst();
    assertThat(List.of("errors", "errors_stderr", "free_energy", "entropy", "ci95"))
        .allMatch(key -> row.get(key).isNull());
    assertThat(row.get("errors_bounds").get(0).asDouble()).isEqualTo(1);
    assertThat(row.get("errors_bounds").get(1).asDouble()).isBetween(7.0, 12.0);
    assertThat(row.get("entropy_bounds").get(1).asDouble()).isZero();
    assertThat(row.get("notes").toString()).contains("bounds");
    Path plot = folder.resolve("plot.svg");
    assertThat(ok(FROZEN + "1000 --plot " + plot + out))
        .contains("between 1.0000 and ", "bounds only");
    assertThat(Files.readString(plot)).contains("<svg");
    assertThat(json(FROZEN + "1000" + out).getFirst().get("errors_bounds"))
        .isEqualTo(row.get("errors_bounds"));
    assertThat(ok(FROZEN + "1,1000")).contains(" 1..");
    List<String> lines = ok(FROZEN + "1,1000 --csv").lines().toList();
    assertThat(lines.getFirst()).contains("errors_bounds_low,errors_bounds_high");
  }

  @Test
  void aComparisonBeyondReachHasBounds() {
    String draw = "generate independent -n 15 --count 30 --instance ";
    ok(draw + "0 -o " + folder.resolve("a.csv"));
    ok(draw + "1 -o " + folder.resolve("b.csv"));
    String compare =
        "compare " + folder.resolve("a.csv") + " " + folder.resolve("b.csv") + " --beta 100";
    JsonNode row = json(compare).getFirst();
    assertThat(row.get("omega").isNull()).isTrue();
    assertThat(List.of(row.get("omega_bounds"), row.get("both").get("log_z_bounds")))
        .allMatch(ends -> ends.get(0).asDouble() < ends.get(1).asDouble());
    assertThat(ok(compare)).contains("bounds only").doesNotContain("undefined");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "volume pairs --overlap -0.9999 -n 4 --alpha 0.5 --instances 3",
        "volume independent -n 40 --alpha 0.05 --instances 3",
        "volume independent -n 6 --alpha 3 --beta 1000 --instances 3"
      })
  void biasedReadingsOfAnEarlierReleaseAreMeasuredAgain(String command) throws IOException {
    String stored = command + " --out " + folder;
    JsonNode fresh = json(stored).getFirst();
    storeAsTheFirstSampler();
    for (int reused : new int[] {0, 3}) {
      JsonNode resumed = json(stored).getFirst();
      assertThat(List.of("entropy", "log_z", "log_z_bounds"))
          .allSatisfy(key -> assertThat(resumed.get(key)).isEqualTo(fresh.get(key)));
      assertThat(resumed.get("reused").asInt()).isEqualTo(reused);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --beta 2"})
  void soundReadingsOfAnEarlierReleaseAreKept(String beta) throws IOException {
    String stored = "volume independent -n 21 --alpha 0.6 --instances 3 --out " + folder + beta;
    ok(stored);
    storeAsTheFirstSampler();
    assertThat(json(stored).getFirst().get("log_z")).allMatch(it -> it.get(0).asDouble() == -6.4);
  }

  /** Its rows have no counts. They get a value that it might have read. */
  private void storeAsTheFirstSampler() throws IOException {
    Path records = folder.resolve("instances.csv");
    String old =
        Files.readString(records)
            .replaceAll(
                "(?m)^(\\d+,\\d+,\\d),[^,]*,[^,]*,(.*),2,(\\d+,[^,]*,[^,]*)$",
                "$1,-6.4,0.01,$2,,$3");
    assertThat(old).contains("-6.4,0.01");
    Files.writeString(records, old);
  }

  @Test
  void theRulesLoadIsNamedALowerBound() {
    String command = "capacity independent --method perceptron --max-epochs 20 --instances 10 -n ";
    assertThat(ok(command + "20")).contains("at least");
    assertThat(json(command + "10,20 --extrapolate"))
        .allMatch(row -> row.get("lower_bound").asBoolean());
  }
}
