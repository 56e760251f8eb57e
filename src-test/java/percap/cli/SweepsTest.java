package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Sweeps of every kind of option, and folders that each hold some of their points. */
class SweepsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "capacity distance --d-in 0.25,0.5 --d-out 0",
        "volume distance --d-in 0.25,0.5 --d-out 0 --alpha 0.25",
        "transfer --d-in 0.25,0.5 --alpha 0.5"
      })
  void oneJobForEachSizeMergesAndExtrapolatesAsTheWholeSweepDoes(String experiment) {
    String command = experiment + " --instances 10";
    Run.ok(command + " -n 16 --out " + folder.resolve("16"));
    Run.ok(command + " -n 4 --out " + folder.resolve("4"));
    Run.ok(command + " -n 8 --shard 1/2 --out " + folder.resolve("8b"));
    String merge =
        "merge " + folder.resolve("16") + " " + folder.resolve("4") + " " + folder.resolve("8b");
    Run.refused(merge, "shard 0/2 (at d-in 0.25, n 8 and 1 more) is missing");
    Run.ok(command + " -n 8 --shard 0/2 --out " + folder.resolve("8a"));
    merge += " " + folder.resolve("8a") + " --extrapolate --out " + folder.resolve("all");

    List<JsonNode> whole = findings(command + " -n 4,8,16 --extrapolate");
    assertThat(whole)
        .hasSize(8)
        .filteredOn(row -> row.get("extrapolated").asBoolean())
        .hasSize(2)
        .allMatch(row -> row.get("slope").isNumber());
    assertThat(findings(merge)).isEqualTo(whole);
    assertThat(Run.json(command + " -n 4,8,16 --out " + folder.resolve("all")))
        .allMatch(row -> row.get("reused").asInt() == 10);
    Run.refused(
        "merge " + folder.resolve("4") + " --extrapolate",
        "two or more different values of N at d_in = 0.25");
  }

  @Test
  void pointsWithEqualDataStayApartInAFolder() throws IOException {
    Path data = Path.of("../examples/data/clouds.csv");
    Path copy = Files.copy(data, folder.resolve("copy.csv"));
    String command = "manifolds " + data + " " + copy + " --per-class 2,10,50 --trials 4";
    List<JsonNode> run = findings(command);
    assertThat(run).hasSize(6);
    assertThat(findings(command + " --out " + folder.resolve("run"))).isEqualTo(run);
    assertThat(findings("merge " + folder.resolve("run") + " --out " + folder.resolve("again")))
        .isEqualTo(run);
    assertThat(findings(command + " --out " + folder.resolve("again"))).isEqualTo(run);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "volume independent -n 6,8 --alpha 2 --instances 7",
        "volume independent -n 5,15 --alpha 1 --weights binary --instances 3 --seed 4",
        "transfer --d-in 0 --alpha 0.5 -n 6,8 --instances 4"
      })
  void sizesWithNoScatterHaveNoFit(String command) {
    JsonNode fit = Run.json(command + " --extrapolate").getLast();
    assertThat(fit.get("slope").isNull()).isTrue();
    assertThat(fit.get("notes").toString()).contains("there is no fit");
  }

  @Test
  void anOptionThatIsStoredInAnotherFormComesBackInAMerge() {
    List<JsonNode> run =
        findings("capacity tuples --size 3 --c 0,1.5 -n 8 --instances 4 --out " + folder);
    assertThat(run).extracting(row -> row.get("c").asDouble()).containsExactly(0.0, 1.5);
    assertThat(findings("merge " + folder)).isEqualTo(run);
  }

  @Test
  void aSweepOfSeedsAndInputsGivesEachPointsOwnResult() {
    String command = "capacity independent -n 10 --instances 5";
    List<JsonNode> alone = new ArrayList<>();
    for (String inputs : List.of("gaussian", "binary")) {
      for (String seed : List.of("-1", "0", "1", "9223372036854775807")) {
        alone.addAll(findings(command + " --inputs " + inputs + " --seed " + seed));
      }
    }
    assertThat(findings(command + " --inputs gaussian,binary --seed -1:1:1,9223372036854775807"))
        .isEqualTo(alone);
    assertThat(alone.stream().map(row -> row.get("brackets"))).doesNotHaveDuplicates();
    Run.refused(command + " --seed 1:2:0.5", "--seed is '1.0'");
    Run.refused(command + " --inputs binary,real", "--inputs is 'real'");
  }

  /** The sizes are so small that the shift in 1/N is several errors. */
  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "volume independent --inputs gaussian --alpha 1, /entropy, /stderr, /theory",
    "transfer --d-in 0.25 --alpha 1, /measured/d_out_gibbs, /measured/d_out_gibbs_stderr, /d_out_gibbs",
    "transfer --d-in 0.25 --alpha 1, /measured/d_out_max_margin, /measured/d_out_max_margin_stderr, /d_out_max_margin"
  })
  void aLimitsErrorCoversTheTheory(String experiment, String value, String error, String theory) {
    List<JsonNode> fits =
        Run.json(experiment + " -n 8,16,32 --instances 40 --seed 1:60:1 --extrapolate").stream()
            .filter(row -> row.get("extrapolated").asBoolean())
            .toList();
    assertThat(fits)
        .hasSize(60)
        .filteredOn(row ->
            Math.abs(row.at(value).asDouble() - row.at(theory).asDouble())
                < 1.96 * row.at(error).asDouble())
        .hasSizeGreaterThanOrEqualTo(54);
  }

  @Test
  void messagesSpellParametersAsFlagsOrAsKeywords() {
    String line =
        "capacity distance --d-in 0.1 --d-out 0 -n 20 --instances 2 --max-load 0.5 --json";
    assertThat(Run.of(line).out()).contains("raise it with --max-load");
    assertThat(withKeywords(line)).contains("raise it with max_load");
    assertThat(withKeywords("capacity independent -n 9 --max-load 3 --method perceptron"))
        .contains("max_load does not apply to method=\"perceptron\"");
    Run.refused("capacity independent -n 9 --method `plain`", "is '`plain`'");
  }

  private static String withKeywords(String line) {
    StringWriter text = new StringWriter();
    Main.run(line.split(" ", -1), new PrintWriter(text), new PrintWriter(text), true);
    return text.toString();
  }
}
