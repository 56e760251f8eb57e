package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import percap.internal.study.TaskExecutor;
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
    int status = Main.run(args, new PrintWriter(out), new PrintWriter(err), TaskExecutor.Local::of);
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
}
