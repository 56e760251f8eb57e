package percap.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import percap.cli.Experiments;
import percap.cli.study.Experiment;
import tools.jackson.jr.ob.JSON;

/** Submits the packaged job to two executor JVMs on loopback, and compares with the command. */
@Timeout(300)
class ClusterTest {
  private static final String LOOPBACK = "127.0.0.1";
  private static final Path SPARK_HOME = Path.of("spark-home").toAbsolutePath();
  private static final List<String> COSTS =
      List.of("seconds", "reused", "instance_seconds", "instance_iterations");

  private final List<Process> started = new ArrayList<>();

  @AfterEach
  void endWhatWasStarted() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  @Test
  void aSweepThatLosesAnExecutorGivesTheUndisturbedResult(@TempDir Path scratch) throws Exception {
    String sweep = "capacity distance --d-in 0.1,0.333 --d-out 0.25 -n 300 --resolution 0.06";
    String stored = " --instances 1500 --out " + scratch.resolve("run");
    Process job = spark(scratch, sweep + stored);
    Path records = scratch.resolve("run/instances.csv");
    while (job.isAlive() && (!Files.exists(records) || Files.size(records) < 1000)) {
      Thread.sleep(20);
    }
    ProcessHandle executor =
        job.descendants().filter(ClusterTest::isExecutor).findFirst().orElseThrow();
    assertTrue(executor.destroyForcibly());

    List<Map<String, Object>> results = results(job, scratch);
    assertTrue(log(scratch).contains("ExecutorLostFailure"), "a task was lost with the executor");
    assertEquals(1 + 2 * 1500, Files.readAllLines(records).size());
    assertEquals(results(local(scratch, sweep + " --instances 1500"), scratch), results);
    assertEquals(results(local(scratch, sweep + stored), scratch), results);
    assertTrue(results.stream().allMatch(row -> ("" + row.get("backend")).startsWith("vector-")));
  }

  @Test
  void aJobGoesOnFromTheCommandsFolderToAPrecision(@TempDir Path scratch) throws Exception {
    String experiment = "capacity pairs --mix 0.9=0.3,-0.2=0.7 -n 20,30 --kappa 0.2";
    String folder = " --out " + scratch.resolve("run");
    results(local(scratch, experiment + " --instances 50" + folder), scratch);
    assertEquals(
        results(local(scratch, experiment + " --precision 0.02"), scratch),
        results(spark(scratch, experiment + " --precision 0.02" + folder), scratch));
  }

  static Stream<Named<Experiment<?>>> experiments() {
    return Experiments.ALL.stream()
        .filter(it -> !it.readsFiles())
        .map(it -> Named.of(it.name(), it));
  }

  @ParameterizedTest
  @MethodSource("experiments")
  void eachExperimentThatNeedsNoFilesGivesTheCommandsResult(
      Experiment<?> experiment, @TempDir Path scratch) throws Exception {
    String line =
        "%s %s --%s 30"
            .formatted(experiment.name(), experiment.sample(), experiment.count().name());
    assertEquals(results(local(scratch, line), scratch), results(spark(scratch, line), scratch));
  }

  @Test
  void proofsComeBackToTheDriver(@TempDir Path scratch) throws Exception {
    Path proofs = scratch.resolve("proofs");
    results(spark(scratch, "capacity biased -n 20 --instances 9 --proofs " + proofs), scratch);
    assertEquals(0, local(scratch, "verify " + proofs).waitFor());
    assertEquals(9, JSON.std.mapFrom(Files.readString(scratch.resolve("out"))).get("verified"));
  }

  @Test
  void thePerceptronRuleRunsToo(@TempDir Path scratch) throws Exception {
    String experiment = "capacity sequence -n 20 --method perceptron --max-epochs 50";
    assertEquals(
        results(local(scratch, experiment), scratch), results(spark(scratch, experiment), scratch));
  }

  @Test
  void whatNoExecutorCanHoldIsRefused(@TempDir Path scratch) throws Exception {
    assertEquals(2, spark(scratch, "capacity independent -n 50000").waitFor());
    assertTrue(log(scratch).contains("percap: -n is 50000, where one instance needs about"));
  }

  private Process spark(Path scratch, String line) throws IOException {
    return java(
        scratch,
        line,
        "-cp",
        SPARK_HOME + "/jars/*",
        "--add-modules=jdk.incubator.vector",
        "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
        "--add-opens=java.base/java.nio=ALL-UNNAMED",
        "--add-opens=java.base/jdk.internal.ref=ALL-UNNAMED",
        "org.apache.spark.deploy.SparkSubmit",
        "--master=local-cluster[2,1,1024]",
        "--conf=spark.driver.host=" + LOOPBACK,
        "--conf=spark.driver.bindAddress=" + LOOPBACK,
        "--conf=spark.ui.enabled=false",
        "--jars=lib/*.jar",
        "percap-spark.jar");
  }

  private Process local(Path scratch, String line) throws IOException {
    return java(
        scratch, line, "-cp", "lib/*", "--add-modules=jdk.incubator.vector", "percap.cli.Main");
  }

  private Process java(Path scratch, String line, String... options) throws IOException {
    List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
    command.addAll(List.of(options));
    command.addAll(List.of((line + " --json").split(" ", -1)));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(scratch.resolve("out").toFile())
            .redirectError(scratch.resolve("log").toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "SPARK_HOME",
                SPARK_HOME.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                LOOPBACK,
                "SPARK_LOCAL_HOSTNAME",
                LOOPBACK));
    started.add(builder.start());
    return started.getLast();
  }

  /** Each result of a process that must succeed, without what it cost. */
  private static List<Map<String, Object>> results(Process process, Path scratch) throws Exception {
    assertEquals(0, process.waitFor(), () -> log(scratch));
    List<Map<String, Object>> rows =
        Files.readAllLines(scratch.resolve("out")).stream().map(JSON.std::mapFrom).toList();
    assertTrue(
        rows.stream().anyMatch(row -> row.get("instances") != null && row.get("backend") != null));
    rows.forEach(row -> COSTS.forEach(row::remove));
    return rows;
  }

  private static boolean isExecutor(ProcessHandle process) {
    return process.info().command().orElse("").endsWith("/java");
  }

  private static String log(Path scratch) {
    try {
      return Files.readString(scratch.resolve("log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
