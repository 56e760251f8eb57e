package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** {@code --resolution adaptive} with run folders, shards and proofs, and as a default. */
class AdaptiveRunsTest {
  private static final String PLAIN = "capacity independent -n 200";
  private static final String ADAPTIVE = PLAIN + " --resolution adaptive --instances 600";
  private static final String EXACT = PLAIN + " --instances 600";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {ADAPTIVE, PLAIN + " --precision 0.005"})
  void aRunThatIsCutShortAnywhereResumesToTheUndisturbedResult(String command) throws IOException {
    List<JsonNode> undisturbed = findings(command + out("run"));
    assertThat(undisturbed.getFirst().get("resolution").asString()).isEqualTo("adaptive");
    assertThat(findings("merge " + folder.resolve("run"))).isEqualTo(undisturbed);
    List<String> lines = Files.readAllLines(records("run"));
    for (int kept : new int[] {10, lines.size() / 2, lines.size() - 5}) {
      Files.write(records("run"), lines.subList(0, kept));
      assertThat(Run.of("merge --partial " + folder.resolve("run")).out())
          .contains("this is partial", kept <= lines.size() / 2 ? "provisional" : "too wide")
          .doesNotContain("error       -");
      assertThat(findings(command + out("run"))).isEqualTo(undisturbed);
      assertThat(Files.readAllLines(records("run"))).hasSameSizeAs(lines);
    }
  }

  @Test
  void shardsMergeToTheExactIntervalAlsoIfOneOfThemIsExact() {
    Run.ok(ADAPTIVE + " --shard 0/3" + out("0"));
    Run.ok(EXACT + " --shard 1/3" + out("1"));
    Run.ok(ADAPTIVE + " --shard 2/3" + out("2"));
    String shards = folder.resolve("0") + " " + folder.resolve("1");
    Run.refused("merge " + shards, "shard 2/3 is missing");
    assertSameInterval(Run.json("merge " + shards + " " + folder.resolve("2")), Run.json(EXACT));
  }

  @Test
  void aMergeThatNeedsNarrowerBracketsSaysHowToGetThem() {
    Run.ok(ADAPTIVE + out("run"));
    Run fewer = Run.of("merge --instances 100 " + folder.resolve("run") + out("fewer"));
    assertThat(fewer.status()).isEqualTo(3);
    assertThat(fewer.out())
        .contains("merge with --out and run the first command on that folder", "provisional");
    assertSameInterval(Run.json(ADAPTIVE.replace("600", "100") + out("fewer")), Run.json(PLAIN));
    assertSameInterval(
        Run.json("merge --instances 100 " + folder.resolve("fewer")), Run.json(PLAIN));
  }

  @Test
  void exactRecordsSatisfyItAndItsOwnAreNarrowedForAFixedResolution() throws IOException {
    List<JsonNode> exact = findings(EXACT + out("exact"));
    assertSameInterval(Run.json(ADAPTIVE + out("exact")), exact);
    assertThat(Files.readAllLines(records("exact"))).hasSize(601);

    Run.ok(ADAPTIVE + out("adaptive"));
    assertThat(Run.json(EXACT + out("adaptive")).getFirst().get("reused").asInt())
        .isBetween(1, 599);
    assertThat(findings(EXACT + out("adaptive"))).isEqualTo(exact);
    assertThat(findings("merge " + folder.resolve("adaptive"))).isEqualTo(exact);
  }

  @Test
  void aMergeKeepsTheNarrowerRecordInAnyOrderAndInAnyFolder() {
    Run.ok(ADAPTIVE + out("adaptive"));
    JsonNode brackets = Run.json(EXACT + out("exact")).getFirst().get("brackets");
    String both = "merge " + folder.resolve("adaptive") + " " + folder.resolve("exact");
    assertThat(Run.json(both + out("adaptive")).getFirst().get("brackets")).isEqualTo(brackets);
    assertThat(Run.json("merge " + folder.resolve("adaptive")).getFirst().get("brackets"))
        .isEqualTo(brackets);
  }

  @Test
  void itsProofsAreThoseOfItsBrackets() {
    Path proofs = folder.resolve("proofs");
    JsonNode brackets = Run.json(ADAPTIVE + " --proofs " + proofs).getFirst().get("brackets");
    JsonNode verified = Run.json("verify " + proofs).getFirst();
    assertThat(verified.get("verified").asInt()).isEqualTo(600);
    assertThat(verified.at("/points/0/brackets")).isEqualTo(brackets);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-n 100 --precision 0.01 | adaptive",
        "-n 100 --precision 0.01 --curve | 0.0",
        "-n 100 --precision 0.01 --variance | 0.0",
        "-n 100 --precision 0.01 --plot FILE | 0.0",
        "-n 100,200 --precision 0.01 --plot FILE | adaptive",
        "-n 15 --precision 0.01 --weights binary | 0.0",
        "-n 20000 --precision 0.01 | 0.002",
        "-n 11000 --precision 0.0005 | adaptive",
        "-n 10000 --instances 5000 | 0.0",
        "-n 11000 --instances 100 | 0.002",
        "-n 11000 --instances 1000 | adaptive",
        "-n 11000 --instances 1000 --shard 1/100 | adaptive"
      })
  void itIsTheDefaultWhereItGainsAndNothingElseIsAskedFor(String options, String resolution) {
    String line =
        "capacity independent --dry-run "
            + options.replace("FILE", folder.resolve("plot.png").toString());
    assertThat(Run.json(line).getFirst().get("resolution").asString()).isEqualTo(resolution);
  }

  @Test
  void aFixedResolutionReportsBothPartsOfItsError() {
    String command = "capacity independent -n 300 --instances 40";
    JsonNode exact = Run.json(command).getFirst();
    assertThat(exact.get("stderr_brackets").asDouble()).isZero();
    assertThat(exact.get("stderr_statistical")).isEqualTo(exact.get("stderr"));
    JsonNode coarse = Run.json(command + " --resolution 0.1").getFirst();
    assertThat(coarse.get("stderr_brackets").asDouble()).isBetween(0.02, 0.05);
    assertThat(coarse.get("stderr_statistical").asDouble())
        .isBetween(exact.get("stderr").asDouble() / 2, 2 * exact.get("stderr").asDouble());
  }

  private static void assertSameInterval(List<JsonNode> found, List<JsonNode> exact) {
    for (String key : List.of("instances", "alpha", "ci95")) {
      assertThat(found.getFirst().get(key)).isEqualTo(exact.getFirst().get(key));
    }
  }

  private String out(String name) {
    return " --out " + folder.resolve(name);
  }

  private Path records(String name) {
    return folder.resolve(name).resolve("instances.csv");
  }
}
