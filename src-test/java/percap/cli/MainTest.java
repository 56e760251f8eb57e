package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/refusals.txt", delimiter = '|')
  void badInputGetsOneLineThatNamesTheCause(String line, String words) {
    Run.refused(line, words);
  }

  @ParameterizedTest
  @ValueSource(strings = {"capacity", "theory", "generate", "volume", "transfer"})
  void theExamplesInTheHelpRun(String command, @TempDir Path folder) {
    List<String> examples =
        Run.ok(command + " --help").lines().filter(line -> line.startsWith("  percap ")).toList();
    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      String line =
          example
              .substring("  percap ".length())
              .replaceAll("( -o| --plot| --out| --proofs) ", "$1 " + folder + "/");
      assertThat(Run.ok(line)).isNotEmpty();
    }
  }

  @Test
  void noCommandShowsTheUsage() {
    assertThat(Run.of("").status()).isEqualTo(2);
    assertThat(Run.of("").err()).contains("capacity", "theory", "generate");
  }

  @Test
  void debugAddsAStackTrace() {
    assertThat(Run.of("capacity independent -n 0 --debug").err()).contains("\tat percap.");
  }

  @Test
  void aResultThatCannotBeWrittenIsAFailure() {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    StringWriter err = new StringWriter();
    String[] args = {"theory", "independent"};
    assertThat(Main.run(args, closed, new PrintWriter(err))).isEqualTo(1);
    assertThat(err.toString()).contains("standard output");
  }
}
