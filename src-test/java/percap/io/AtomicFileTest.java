package percap.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("kept.csv"), "old");
    AtomicFile.Content failing =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("disk full");
        };
    assertThatIOException().isThrownBy(() -> AtomicFile.write(file, failing));
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("kept.csv");
  }
}
