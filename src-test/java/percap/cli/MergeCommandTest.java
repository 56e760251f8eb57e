package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class MergeCommandTest {
  private static final String SWEEP =
      "capacity distance --d-in 0.13,0.4 --d-out 0.5 -n 20,31 --instances 22";

  @TempDir Path root;

  @BeforeEach
  void runFourShards() {
    for (int index = 0; index < 4; index++) {
      Run.ok(SWEEP + " --shard " + index + "/4 --out " + root.resolve("" + index));
    }
  }

  @Test
  void shardsInAnyOrderAndRepeatedGiveTheUndisturbedResult() {
    assertThat(findings(merge("3", "1", "0", "1", "2"))).isEqualTo(findings(SWEEP));
    assertThat(findings(merge("0", "1", "2", "3") + " --extrapolate"))
        .isEqualTo(findings(SWEEP + " --extrapolate"));
    assertThat(Run.ok(merge("0", "1", "2", "3"))).isEqualTo(Run.ok(SWEEP));
  }

  @Test
  void aShardTakesTheInstancesCongruentToItsIndex() {
    JsonNode all = Run.json(SWEEP).getFirst().get("brackets");
    assertThat(Run.json(SWEEP + " --shard 1/4").getFirst().get("brackets"))
        .containsExactlyElementsOf(IntStream.of(1, 5, 9, 13, 17, 21).mapToObj(all::get).toList());
  }

  @Test
  void shardsOfDifferentDivisionsFitTogether() {
    Run.ok(SWEEP + " --shard 0/2 --out " + root.resolve("even"));
    assertThat(findings(merge("even", "1", "3"))).isEqualTo(findings(SWEEP));
  }

  @Test
  void aMergedFolderResumesAndExtends() {
    Path all = root.resolve("all");
    Run.ok(merge("0", "2", "3") + " --partial --out " + all);
    String more = SWEEP.replace("22", "30");
    assertThat(Run.json(more + " --out " + all)).allMatch(row -> row.get("reused").asInt() == 16);
    assertThat(findings(merge("all", "1"))).isEqualTo(findings(more));
  }

  @Test
  void missingAndUnfinishedShardsAreNamed() throws IOException {
    Run.refused(merge("1", "2"), "shards 0/4, 3/4 are missing", "--partial");
    Path records = root.resolve("2/instances.csv");
    Files.write(
        records,
        Files.readAllLines(records).stream().filter(line -> !line.startsWith("0,10,")).toList());
    Run.refused(merge("1", "2", "3"), "shard 0/4 is missing", "2 (shard 2/4) is unfinished");

    JsonNode all = Run.json(SWEEP).getFirst().get("brackets");
    JsonNode partial = Run.json(merge("1", "2") + " --partial").getFirst();
    assertThat(partial.get("brackets"))
        .containsExactlyElementsOf(
            IntStream.of(1, 2, 5, 6, 9, 13, 17, 21).mapToObj(all::get).toList());
    assertThat(partial.get("notes").toString()).contains("shards 0/4, 3/4 are missing");
  }

  @Test
  void aShardThatHasNotBegunHoldsNoOtherBack() throws IOException {
    Files.writeString(root.resolve("0/instances.csv"), "");
    assertThat(Run.json(merge("0", "1", "2", "3") + " --partial"))
        .extracting(row -> row.get("brackets"))
        .isEqualTo(
            Run.json(merge("1", "2", "3") + " --partial").stream()
                .map(row -> row.get("brackets"))
                .toList())
        .allMatch(brackets -> brackets.size() == 16);
  }

  @Test
  void aMixOfExperimentsIsRefused() {
    Run.ok(SWEEP + " --seed 5 --shard 3/4 --out " + root.resolve("seed"));
    Run.refused(
        merge("0", "1", "2", "seed"), "3/4 (at d-in 0.13, seed 1, n 20 and 3 more) are missing");
    Run.ok(SWEEP + " --max-load 9 --out " + root.resolve("limited"));
    Run.refused(merge("0", "limited"), "another experiment", "max-load 9, not unset");
    Run.ok("transfer --d-in 0.2 --alpha 0.5 -n 10 --instances 2 --out " + root.resolve("other"));
    Run.refused(merge("0", "other"), "is of a run of transfer", "is of capacity");
    Run.refused(merge("0", "1", "2", "3") + " --out " + root.resolve("0"), "not a whole run");
    Run.refused(merge("0", "nowhere"), "nowhere: does not exist");
    Run.refused(
        SWEEP + " --shard 1/4 --out " + root.resolve("0"), "holds shard 0/4, not shard 1/4");
  }

  @Test
  void recordsThatContradictEachOtherAreRefused() throws IOException {
    Run.ok(SWEEP + " --out " + root.resolve("all"));
    Path records = root.resolve("1/instances.csv");
    Files.writeString(
        records, Files.readString(records).replaceFirst("\n0,5,\\d+,\\d+,", "\n0,5,900,901,"));
    Run.refused(merge("all", "1"), "contradicts an earlier record of instance 5");
  }

  private String merge(String... names) {
    return Arrays.stream(names)
        .map(name -> root.resolve(name).toString())
        .collect(Collectors.joining(" ", "merge ", ""));
  }
}
