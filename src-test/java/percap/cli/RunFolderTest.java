package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RunFolderTest {
  private static final String SMALL = "capacity independent -n 12 --instances 8";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "distance --d-in 0.13,0.4 --d-out 0.5 -n 20,31 --instances 30",
        "pairs --mix 0.9=0.1,0.3=0.2,-0.7=0.7 --inputs binary -n 41 --precision 0.04 --seed -9007199254740993",
        "tuples --size 3 --c 1 -n 9 --kappa 1e-7 --max-load 2 --guess 1",
        "tuples --overlap-matrix 1,0.3;0.3,1 -n 10",
        "independent -n 300 --resolution 0.1 --instances 6",
        "independent -n 10,10 --instances 6",
        "sequence -n 14 --method perceptron --max-epochs 30 --instances 20",
        "independent -n 20 --method learning-time --max-epochs 200 --instances 20"
      })
  void theSameCommandResumesFromAnyPartOfItsRecords(String options) throws IOException {
    String command = "capacity " + options;
    List<JsonNode> undisturbed = findings(command);
    assertThat(findings(stored(command))).isEqualTo(undisturbed);
    List<String> lines = Files.readAllLines(records());
    assertThat(lines.stream().map(line -> line.replaceAll(",[\\d.]+,[^,]+$", "")))
        .doesNotHaveDuplicates();

    assertThat(Run.of(stored(command) + " --json").out()).doesNotContain("\"reused\":0");
    assertThat(Files.readAllLines(records())).isEqualTo(lines);

    Files.write(
        records(),
        IntStream.range(0, lines.size()).filter(k -> k % 3 != 2).mapToObj(lines::get).toList());
    assertThat(findings(stored(command))).isEqualTo(undisturbed);
  }

  @Test
  void storedInstancesAreNotSolvedAgain() throws IOException {
    Run.ok(stored(SMALL));
    edit(text -> text.replaceFirst("\n0,3,\\d+,\\d+,", "\n0,3,77,78,"));
    assertThat(Run.json(stored(SMALL)).getFirst().get("brackets").get(3)).hasToString("[77,78]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        SMALL + " | 0,3,77,78,0,1,0.1,scalar",
        // The last two agree with the first, but not with each other.
        SMALL
            + " --seed 2 | 0,99,1,90,1,1,0.1,scalar 0,99,1,5,1,1,0.1,scalar 0,99,8,9,0,1,0.1,scalar",
        SMALL + " --method perceptron | 0,99,5,1,7,0.1,scalar 0,99,5,1,8,0.1,scalar",
        "transfer --d-in 0.2 --alpha 0.5 -n 10 --instances 2 | 0,1,1,0.123,1,48,1,0.1,scalar"
      })
  void aResumedRunRefusesRecordsThatContradictEachOther(String command, String rows)
      throws IOException {
    List<JsonNode> undisturbed = findings(stored(command));
    edit(text -> text + text);
    assertThat(findings(stored(command))).isEqualTo(undisturbed);
    edit(text -> text + rows.replace(' ', '\n') + "\n");
    String contradictory = Files.readString(records());
    Run.refused(stored(command), "instances.csv: row", "contradicts an earlier record");
    assertThat(records()).hasContent(contradictory);
  }

  @Test
  void instancesThatShowedAPrecisionToBeOutOfReachAreKept() {
    String command = "capacity independent -n 20 --precision 7e-5";
    Run.refused(stored(command), "out of reach");
    Run.refused(stored(command), "out of reach");
    assertThat(Run.json("merge " + folder).getFirst().get("notes").toString())
        .contains("was not reached");
    assertThat(Run.json(stored("capacity independent -n 20 --instances 4")))
        .allMatch(row -> row.get("reused").asInt() == 4);
  }

  @Test
  void aLineThatIsNoPartOfTheHeaderIsNotCutAway() throws IOException {
    Run.ok(stored(SMALL));
    edit(_ -> "my,own,line\n");
    Run.refused(stored(SMALL), "row 1 is not the header");
    assertThat(records()).hasContent("my,own,line");
  }

  @Test
  void moreInstancesAndMorePointsExtendAFolder() throws IOException {
    Run.ok(stored("capacity independent -n 12,20 --instances 8"));
    String more = "capacity independent -n 9,12,20 --instances 20";
    assertThat(Run.json(stored(more)))
        .extracting(row -> row.get("reused").asInt())
        .containsExactly(0, 8, 8);
    assertThat(findings("merge " + folder)).isEqualTo(findings(more));

    String fewer = "capacity independent -n 9,12,20 --instances 5";
    assertThat(findings(stored(fewer))).isEqualTo(findings(fewer));
    assertThat(findings("merge " + folder)).isEqualTo(findings(more));
    assertThat(Files.readAllLines(records())).hasSize(1 + 3 * 20);

    Run.ok(stored("capacity independent -n 9,12,20 --precision 0.5"));
    Run.ok(stored(fewer));
    assertThat(Run.json("merge " + folder)).allMatch(row -> row.get("instances").asInt() >= 32);
  }

  @Test
  void aFileCutAtAnyByteGivesTheUndisturbedResult() throws IOException {
    String command = "capacity independent -n 6 --instances 2";
    List<JsonNode> undisturbed = findings(stored(command));
    byte[] whole = Files.readAllBytes(records());
    for (int length = 0; length < whole.length; length++) {
      // After a power cut, what was not yet written may read as zeros.
      int zeros = length % 2 * 50;
      Files.write(records(), Arrays.copyOf(Arrays.copyOf(whole, length), length + zeros));
      assertThat(findings(stored(command))).as("%d bytes", length).isEqualTo(undisturbed);
      assertThat(Files.readString(records())).matches("point,.*\n(0,[01],.*(\\d{3}|scalar)\n){2}");
    }
  }

  @Test
  void recordsThatASpreadsheetSavedAgainAreAllKept() throws IOException {
    List<JsonNode> undisturbed = findings(stored(SMALL));
    String clean = Files.readString(records());
    List<UnaryOperator<String>> savers =
        List.of(
            text -> "\uFEFF" + text.replace("\n", "\r\n"),
            text -> text.replace(',', ';').replace('.', ','),
            text -> text.replace(',', '\t').toUpperCase(Locale.ROOT).strip(),
            text -> text.replaceAll("[^,\n]+", "\"$0\"").replace("\n", "\n,,,\n\n"));
    for (UnaryOperator<String> saver : savers) {
      Files.writeString(records(), saver.apply(clean));
      assertThat(findings("merge " + folder)).isEqualTo(undisturbed);
      assertThat(Run.json(stored(SMALL + "0")).getFirst().get("reused").asInt()).isEqualTo(8);
      assertThat(findings("merge " + folder + " --instances 8")).isEqualTo(undisturbed);
      Files.writeString(described(), Files.readString(described()).replace(": 80", ": 8"));
    }
  }

  @Test
  void anotherExperimentIsRefusedAndChangesNothing() throws IOException {
    Run.ok(stored(SMALL));
    String before = Files.readString(records()) + Files.readString(described());
    Run.refused(stored(SMALL + " --seed 2"), "another experiment", "seed 1, not 2");
    Run.refused(stored(SMALL + " --resolution 0.5"), "resolution 0, not 0.5");
    Run.refused(stored(SMALL + " --inputs gaussian"), "inputs binary, not gaussian");
    Run.refused(stored(SMALL + " --method perceptron"), "method certified, not perceptron");
    Run.refused(stored("capacity sequence -n 12,13"), "ensemble independent, not sequence");
    Run.refused(stored(SMALL + " --shard 1/2"), "holds a whole run, not shard 1/2");
    assertThat(Files.readString(records()) + Files.readString(described())).isEqualTo(before);
  }

  @Test
  void damageIsNamedAndNothingIsCutAway() throws IOException {
    Run.ok(stored(SMALL));
    String clean = Files.readString(records());
    String damaged = clean.replaceFirst("\n0,\\d+,", "\n0,x,");
    Files.writeString(records(), damaged);
    Run.refused(stored(SMALL), "instances.csv: row 2 has 'x' under instance");
    assertThat(records()).hasContent(damaged);
    Files.writeString(records(), clean.replaceFirst("\n0,", "\n4,"));
    Run.refused(stored(SMALL), "row 2 is of point 4");

    Files.writeString(records(), clean);
    String description = Files.readString(described());
    Files.writeString(described(), description.replace("\"format\" : 1", "\"format\" : 2"));
    Run.refused(stored(SMALL), "run.json: has format 2");
    Files.writeString(described(), description.replace("\"seed\" : 1,", ""));
    Run.refused("merge " + folder, "run.json: is damaged", "seed");
    Files.writeString(described(), description.substring(0, 70));
    Run.refused(stored(SMALL), "run.json: is damaged");
    Files.delete(described());
    Run.refused(stored(SMALL), "has no run.json");
    assertThat(records()).hasContent(clean);
  }

  @Test
  void aDryRunAndARefusedRunMakeNoFolder() {
    Path fresh = folder.resolve("fresh");
    JsonNode plan =
        Run.json("capacity independent -n 20000 --threads 1 --dry-run --out " + fresh).getFirst();
    assertThat(plan.get("resolution").asDouble()).isEqualTo(0.002);
    assertThat(plan.get("bytes").asLong()).isBetween(200_000_000L, 500_000_000L);
    assertThat(plan.get("rough_seconds").asDouble()).isPositive();
    Run.refused("capacity independent -n 1000000 --inputs gaussian --out " + fresh, "GB");
    assertThat(fresh).doesNotExist();
  }

  /** Folders that a release wrote. They must open in every later one, and are never rewritten. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exact | distance --d-in 0.1,0.33 --d-out 0.5 -n 40 --max-load 1.1 --instances 12",
        "brackets | pairs --mix 0.8=0.5,-0.4=0.5 -n 300 --kappa 0.25 --seed 7 --resolution 0.1 --instances 8 --shard 1/2",
        "trials | sequence -n 10 --method perceptron --max-epochs 20 --instances 6"
      })
  void foldersOfFormatOneOpenWhole(String name, String options) throws IOException {
    Path fixture = Path.of("resources/runs/format-1", name);
    for (String file : List.of("run.json", "instances.csv")) {
      Files.copy(fixture.resolve(file), folder.resolve(file));
    }
    List<JsonNode> resumed = findings(stored("capacity " + options));
    assertThat(records()).hasSameBinaryContentAs(fixture.resolve("instances.csv"));
    List<JsonNode> then =
        Files.readAllLines(fixture.resolve("result.jsonl")).stream().map(Run::parse).toList();
    List<JsonNode> merged = findings("merge --partial " + fixture);
    for (String key : List.of("alpha", "stderr", "instances", "brackets")) {
      List<JsonNode> expected = then.stream().map(row -> row.get(key)).toList();
      assertThat(resumed).extracting(row -> row.get(key)).isEqualTo(expected);
      assertThat(merged).extracting(row -> row.get(key)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"binary", "counts", "volume", "transfer"})
  void foldersOfFormatOneMergeToWhatTheirReleaseReported(String name) throws IOException {
    Path fixture = Path.of("resources/runs/format-1", name);
    List<JsonNode> then =
        Files.readAllLines(fixture.resolve("result.jsonl")).stream().map(Run::parse).toList();
    List<JsonNode> merged = findings("merge " + fixture + " --out " + folder);
    assertThat(merged).hasSameSizeAs(then);
    for (String key : List.of("instances", "alpha", "brackets", "entropy", "log_z", "measured")) {
      assertThat(merged)
          .extracting(row -> row.get(key))
          .isEqualTo(then.stream().map(row -> row.get(key)).toList());
    }
    assertThat(Files.readAllLines(records()))
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(fixture.resolve("instances.csv")));
  }

  @Test
  void aFolderOfPointCloudsMergesWithoutItsDataAndSaysThatItWasNotChecked() {
    Path fixture = Path.of("resources/runs/format-1/manifolds");
    JsonNode merged = findings("merge " + fixture + " --out " + folder).getFirst();
    assertThat(merged.get("notes").toString()).contains("an earlier release");
    JsonNode resumed =
        Run.json(stored("manifolds --per-class 3 --trials 8 " + fixture.resolve("data.csv")))
            .getFirst();
    assertThat(resumed.get("reused").asInt()).isEqualTo(8);
    assertThat(merged.get("brackets")).isEqualTo(resumed.get("brackets"));
    assertThat(findings("merge " + folder).getFirst().get("notes")).isEmpty();
  }

  /** Release 0.3.0 tried too few loads for a margin. Its folder still gives a true interval. */
  @Test
  void aFolderWithoutTheLastLoadsMergesToAWiderIntervalAndResumesToTheNarrowOne() {
    JsonNode merged =
        findings("merge resources/runs/format-1/learning-time --out " + folder).getFirst();
    assertThat(merged.get("notes").toString()).contains("have not been tried");
    assertThat(merged.get("theory").asDouble())
        .isBetween(merged.at("/ci95/0").asDouble(), merged.at("/ci95/1").asDouble());
    String command =
        "capacity independent -n 12 --kappa 0.5 --method learning-time --max-epochs 200 --instances 8";
    JsonNode resumed = findings(stored(command)).getFirst();
    assertThat(resumed.get("ci95")).isEqualTo(findings(command).getFirst().get("ci95"));
    assertThat(resumed.get("stderr").asDouble()).isLessThan(merged.get("stderr").asDouble());
  }

  private String stored(String command) {
    return command + " --out " + folder;
  }

  private void edit(UnaryOperator<String> change) throws IOException {
    Files.writeString(records(), change.apply(Files.readString(records())));
  }

  private Path records() {
    return folder.resolve("instances.csv");
  }

  private Path described() {
    return folder.resolve("run.json");
  }
}
