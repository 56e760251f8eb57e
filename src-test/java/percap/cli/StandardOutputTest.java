package percap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import percap.cli.output.ClosedPipe;

/** The command without a launcher, as Spark starts it. The launchers have tests of their own. */
@EnabledOnOs(OS.LINUX)
class StandardOutputTest {
  @TempDir Path scratch;

  @Test
  void aWriteToAClosedPipeEndsQuietly() throws Exception {
    // The output is more than a pipe holds, so a write must come after the close.
    Process process = command("theory pairs --overlap 0:0.9:0.001 --json").start();
    process.getInputStream().close();
    assertThat(process.waitFor()).isEqualTo(141);
    assertThat(scratch.resolve("err")).content().doesNotContain("percap");
  }

  @Test
  void aFullDiskIsNamed() throws Exception {
    Process process = command("--version").redirectOutput(new File("/dev/full")).start();
    assertThat(process.waitFor()).isEqualTo(1);
    assertThat(scratch.resolve("err")).content().contains("standard output", "No space left");
  }

  @Test
  void aNameThatTheLocaleCannotWriteIsBadInput() throws Exception {
    assertThat(command("separable $(printf '\\303\\251').csv").start().waitFor()).isEqualTo(2);
    assertThat(scratch.resolve("err")).content().contains("LC_ALL=C.UTF-8");
  }

  @Test
  void anotherFailureIsNoClosedPipe() {
    assertThat(ClosedPipe.caused(new IOException("Resource temporarily unavailable"))).isFalse();
  }

  private ProcessBuilder command(String line) {
    List<String> words = new ArrayList<>(List.of("sh", "-c", "LC_ALL=C exec \"$@\" " + line, "sh"));
    words.add(System.getProperty("java.home") + "/bin/java");
    words.add("--add-modules=jdk.incubator.vector");
    words.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    return new ProcessBuilder(words).redirectError(scratch.resolve("err").toFile());
  }
}
