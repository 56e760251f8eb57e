package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import percap.cli.study.Experiment;
import tools.jackson.databind.JsonNode;

/** What every registered experiment must do. A new one is covered by being registered. */
@ParameterizedClass
@MethodSource("experiments")
class ExperimentsTest {
  private static final int INSTANCES = 90;

  @TempDir static Path data;

  @Parameter Experiment<?> experiment;
  @TempDir Path scratch;

  static Stream<Named<Experiment<?>>> experiments() {
    return Experiments.ALL.stream().map(it -> Named.of(it.name(), it));
  }

  @BeforeAll
  static void writeInstances() {
    for (int i = 0; i < INSTANCES; i++) {
      Run.ok("generate independent -n 6 --count 60 --instance " + i + " -o " + instance(i));
    }
  }

  @Test
  void threeShardsWithOneKilledAndResumedMergeToTheUndisturbedRun() throws Exception {
    String merge = "merge " + folder(2) + " " + folder(0) + " " + folder(1);
    Run.ok(shard(0));
    Run.ok(shard(2));
    Run.refused("merge " + folder(0) + " " + folder(2), "shard 1/3 is missing");

    Path records = folder(1).resolve("instances.csv");
    Process process = Run.start("", shard(1) + " --threads 1", scratch);
    try {
      while (process.isAlive()
          && (!Files.exists(records) || Files.readAllLines(records).size() < 5)) {
        Thread.sleep(5);
      }
    } finally {
      process.destroyForcibly().waitFor();
    }
    // So short a run may have ended before the signal came, so its last records are torn off too.
    List<String> kept = Files.readAllLines(records).subList(0, 5);
    String text = String.join("\n", kept);
    Files.writeString(records, text.substring(0, text.length() - 4));
    Run.refused(merge, "(shard 1/3) is unfinished");

    assertThat(Run.json(shard(1)).stream().mapToInt(row -> row.get("reused").asInt()).sum())
        .isPositive();
    List<JsonNode> undisturbed = findings(command(INSTANCES));
    assertThat(findings(merge + " --out " + folder(3))).isEqualTo(undisturbed);
    assertThat(findings("merge " + folder(3))).isEqualTo(undisturbed);
    assertThat(Run.json(command(INSTANCES) + " --out " + folder(3)))
        .allMatch(row -> row.get("reused").asInt() == INSTANCES);
    assertThat(findings(merge + " --instances 20")).isEqualTo(findings(command(20)));
  }

  @Test
  void aChangedReadingContradictsItsRecord() throws IOException {
    Run.ok(command(4) + " --out " + folder(0));
    Run.ok(command(4) + " --out " + folder(1));
    String merge = "merge " + folder(0) + " " + folder(1);
    Run.ok(merge);
    Path records = folder(1).resolve("instances.csv");
    List<String> lines = new ArrayList<>(Files.readAllLines(records));
    String[] cells = lines.getLast().split(",", -1);
    for (int column : List.of(2, 3)) {
      cells[column] = "" + (50 + column);
    }
    lines.set(lines.size() - 1, String.join(",", cells));
    Files.write(records, lines);
    Run.refused(merge, "contradicts an earlier record of instance " + cells[1]);
  }

  @Test
  void aDryRunPlansEachPointAndTouchesNoFolder() {
    List<JsonNode> plans = Run.json(command(INSTANCES) + " --dry-run --out " + folder(0));
    assertThat(plans)
        .hasSameSizeAs(Run.json(command(2)))
        .allMatch(row ->
            row.get("instance_bytes").asLong() > 0 && row.get("rough_seconds").asDouble() > 0);
    assertThat(folder(0)).doesNotExist();
  }

  @Test
  void aPrecisionStopsAtTheFirstLookThatHasItAndMergesToTheSame() {
    List<JsonNode> precise = findings(command() + " --precision 10 --out " + folder(0));
    assertThat(precise).allMatch(row -> row.get(experiment.count().name()).asInt() == 32);
    assertThat(findings("merge " + folder(0))).isEqualTo(precise);
  }

  @Test
  void itsSweepIsReadableAndTabulatedAndDrawn() {
    Path plot = scratch.resolve("plot.png");
    int points = Run.json(command(8)).size();
    assertThat(points).isGreaterThan(1);
    assertThat(Run.ok(command(8) + " --plot " + plot).lines().count()).isGreaterThan(points + 1);
    assertThat(plot).isNotEmptyFile();
    assertThat(Run.ok(command(8) + " --csv")).hasLineCount(points + 1).doesNotContain("`");
  }

  private String command() {
    String files =
        IntStream.range(0, INSTANCES)
            .mapToObj(i -> instance(i).toString())
            .collect(Collectors.joining(" "));
    return experiment.name()
        + " "
        + experiment
            .sample()
            .replace("INSTANCES", files)
            .replace("CLOUDS", "../examples/data/clouds.csv");
  }

  private String command(int instances) {
    return command() + " --" + experiment.count().name() + " " + instances;
  }

  private String shard(int index) {
    return command(INSTANCES) + " --shard " + index + "/3 --out " + folder(index);
  }

  private Path folder(int number) {
    return scratch.resolve("run-" + number);
  }

  private static Path instance(int number) {
    return data.resolve(number + ".csv");
  }
}
