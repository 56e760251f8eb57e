package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One command line, run in this JVM. */
record Run(int status, String out, String err) {
  private static final JsonMapper JSON = new JsonMapper();
  private static final List<String> COSTS =
      List.of("seconds", "reused", "instance_seconds", "instance_iterations");

  /** Arguments are separated by single spaces. */
  static Run of(String line) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] args = line.isEmpty() ? new String[0] : line.split(" ", -1);
    int status = Main.run(args, new PrintWriter(out), new PrintWriter(err));
    return new Run(status, out.toString(), err.toString());
  }

  /** The output of a command that must succeed in silence. */
  static String ok(String line) {
    Run run = of(line);
    assertThat(run.err).as(line).isEmpty();
    assertThat(run.status).as(line).isZero();
    return run.out;
  }

  static List<JsonNode> json(String line) {
    return ok(line + " --json").lines().map(JSON::readTree).toList();
  }

  /** The results of a command that must answer, without what they cost. */
  static List<JsonNode> findings(String line) {
    Run run = of(line + " --json");
    assertThat(run.err).as(line).isEmpty();
    assertThat(run.out).as(line).isNotEmpty();
    return run.out.lines().<JsonNode>map(row -> ((ObjectNode) parse(row)).remove(COSTS)).toList();
  }

  static JsonNode parse(String line) {
    return JSON.readTree(line);
  }

  static void refused(String line, String... words) {
    Run run = of(line);
    assertThat(run.status).as(line).isEqualTo(2);
    assertThat(run.out).isEmpty();
    assertThat(run.err).startsWith("percap: ").hasLineCount(1).contains(words);
  }

  /**
   * Runs it in a process of its own, after a shell's prelude. It writes to two files in a folder.
   */
  static Process start(String prelude, String line, Path folder) throws IOException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", prelude + " exec \"$@\"", "sh"));
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(List.of("--add-modules=jdk.incubator.vector", "-XX:-UsePerfData"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(line.split(" ", -1)));
    return new ProcessBuilder(command)
        .redirectOutput(folder.resolve("out").toFile())
        .redirectError(folder.resolve("err").toFile())
        .start();
  }
}
