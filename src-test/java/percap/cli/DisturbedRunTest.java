package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.cli.Run.findings;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Runs the command in processes of its own, and does to them what schedulers do. */
class DisturbedRunTest {
  private static final String ENDLESS = "capacity independent -n 30 --instances 10000000";

  private static final String SMALL_HEAP =
      "export JAVA_TOOL_OPTIONS='-Xmx64m -XX:+UseParallelGC -XX:NewRatio=31 -Dpercap.heap.percent=88';";

  private final List<Process> started = new ArrayList<>();

  @TempDir Path scratch;

  @AfterEach
  void endWhatWasStarted() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void killedAFewTimesARunGivesTheUndisturbedResult() throws Exception {
    killRepeatedly(5);
  }

  @Tag("slow")
  @Test
  void killedFiftyTimesARunGivesTheUndisturbedResult() throws Exception {
    killRepeatedly(50);
  }

  private void killRepeatedly(int kills) throws Exception {
    String sweep = "capacity distance --d-in 0.1,0.3 --d-out 0.5 -n 60 --instances ";
    Random random = new Random(kills);
    for (int kill = 0; kill < kills; kill++) {
      long before = stored();
      Process process = start("", sweep + 1_000_000 + out());
      // Half of the kills fall while the folder is being opened, and half after a new record.
      if (kill % 2 == 1) {
        await(process, () -> stored() > Math.max(before, 100));
      }
      Thread.sleep(random.nextInt(kill % 2 == 1 ? 200 : 700));
      assertThat(process.destroyForcibly().waitFor()).isEqualTo(137);
    }
    int count = Files.readAllLines(folder().resolve("instances.csv")).size() + 20;
    assertThat(Run.json(sweep + count + out()).getFirst().get("reused").asInt()).isPositive();
    assertThat(findings(sweep + count + out())).isEqualTo(findings(sweep + count));
    assertThat(folder().toFile().list()).containsExactlyInAnyOrder("run.json", "instances.csv");
  }

  @Test
  void sigtermPrintsTheEstimateOfTheFirstInstancesAndASecondProcessIsRefused() throws Exception {
    Process process = start("", ENDLESS + " --threads 3 --json" + out());
    await(process, () -> stored() > 2000);
    Run.refused(ENDLESS + out(), "is in use by another percap");
    process.toHandle().destroy();
    assertThat(process.waitFor()).isEqualTo(143);

    assertThat(folder().toFile().list()).containsExactlyInAnyOrder("run.json", "instances.csv");
    JsonNode early = Run.parse(Files.readString(scratch.resolve("out")));
    assertThat(early.get("notes").toString()).contains("the run was stopped");
    assertThat(scratch.resolve("err")).content().contains("stopped; the same command resumes");
    String prefix = "capacity independent -n 30 --instances " + early.get("instances");
    JsonNode undisturbed = Run.json(prefix).getFirst();
    for (String key : List.of("alpha", "stderr", "brackets")) {
      assertThat(early.get(key)).isEqualTo(undisturbed.get(key));
    }
    assertThat(Run.json(prefix + out()).getFirst().get("reused")).isEqualTo(early.get("instances"));
  }

  @Test
  void progressShowsWithinOneInstanceAndSigtermDoesNotWaitForIt() throws Exception {
    Process process = start("", "capacity independent -n 9000 --instances 1 --progress");
    await(process, () -> Files.readString(scratch.resolve("err")).contains("instance 0: "));
    process.toHandle().destroy();
    assertThat(process.waitFor()).isEqualTo(143);
    assertThat(scratch.resolve("out")).isEmptyFile();
    assertThat(scratch.resolve("err")).content().contains("stopped before there was an estimate");
  }

  @Test
  void sigtermInTheMiddleOfAFileLeavesNothingBehind() throws Exception {
    Path file = Files.createDirectory(folder()).resolve("large.csv");
    Process process =
        start("", "generate independent --inputs gaussian -n 2000 --count 10000 -o " + file);
    await(process, () -> folder().toFile().list().length > 0);
    process.toHandle().destroy();
    assertThat(process.waitFor()).isEqualTo(143);
    assertThat(folder()).isEmptyDirectory();
  }

  /**
   * A limit on the size of files fails a write just as a full disk does, part of the way through.
   */
  @Test
  void aFullDiskIsNamedAndHarmsNothing() throws Exception {
    Run.ok("capacity independent -n 30 --instances 50" + out());
    String before = Files.readString(folder().resolve("instances.csv"));
    assertThat(start("ulimit -f 40;", ENDLESS + out()).waitFor()).isEqualTo(1);
    assertThat(scratch.resolve("err"))
        .content()
        .contains("instances.csv cannot be written", "what was stored is unharmed");
    assertThat(folder().resolve("instances.csv")).content().startsWith(before).endsWith("\n");
    String command = "capacity independent -n 30 --instances 2000";
    assertThat(findings(command + out())).isEqualTo(findings(command));
  }

  /** Nearly opposite partners make the solver's working set grow far more than others do. */
  @ParameterizedTest
  @ValueSource(
      strings = {"pairs --overlap -0.999 -n 1200", "distance --d-in 0.001 --d-out 1 -n 2000"})
  void aPlanThatOnlyJustFitsRunsToItsEnd(String ensemble) throws Exception {
    assertThat(start(SMALL_HEAP, "capacity " + ensemble + " --instances 2").waitFor()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "capacity independent -n 5 --instances 10000000",
        "transfer --d-in 0.2 --alpha 0.5 -n 10 --instances 1000000",
        "generate independent --inputs gaussian -n 1000000 --count 12 -o FILE"
      })
  void whatCannotFitIsRefusedBeforeItStarts(String line) throws Exception {
    String file = scratch.resolve("large.csv").toString();
    assertThat(start(SMALL_HEAP, line.replace("FILE", file)).waitFor()).isEqualTo(2);
    assertThat(scratch.resolve("err")).content().contains("MB are available");
  }

  private Process start(String prelude, String line) throws IOException {
    started.add(Run.start(prelude, line, scratch));
    return started.getLast();
  }

  private static void await(Process process, Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      assertThat(process.isAlive()).isTrue();
      Thread.sleep(10);
    }
  }

  /** The bytes of records so far. */
  private long stored() {
    return folder().resolve("instances.csv").toFile().length();
  }

  private Path folder() {
    return scratch.resolve("run");
  }

  private String out() {
    return " --out " + folder();
  }
}
