package percap.io.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import percap.io.BadFile;

/** File systems without locks, and those whose locks hold on one machine only. */
class RecordFileTest {
  private static final RecordFile.Locking NO_LOCKS =
      _ -> {
        throw new IOException("Function not implemented");
      };

  private static final Duration SHORT = Duration.ofMillis(200);

  @TempDir Path folder;

  @Test
  void withoutLocksASecondWriterIsRefusedUntilTheFirstHasEnded() throws IOException {
    try (RecordFile first = new RecordFile(folder, NO_LOCKS, Lease.TERM)) {
      first.append("a\n");
      assertThatThrownBy(() -> new RecordFile(folder, NO_LOCKS, Lease.TERM))
          .hasMessageContaining("in use");
      // A machine whose own lock is free must not trust it.
      assertThatThrownBy(() -> new RecordFile(folder)).hasMessageContaining("in use");
      first.append("b\n");
    }
    try (RecordFile second = new RecordFile(folder, NO_LOCKS, Lease.TERM)) {
      second.append("c\n");
    }
    assertThat(records()).hasContent("a\nb\nc\n");
    assertThat(folder.toFile().list()).containsExactly("instances.csv");
  }

  @Test
  void writersThatStartTogetherLoseNoLine() throws Exception {
    Callable<Integer> writer =
        () -> {
          try (RecordFile file = new RecordFile(folder, NO_LOCKS, Lease.TERM)) {
            for (int line = 0; line < 50; line++) {
              file.append("line\n");
            }
            return 50;
          } catch (BadFile _) {
            return 0;
          }
        };
    int written = 0;
    try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
      for (Future<Integer> lines : threads.invokeAll(Collections.nCopies(6, writer))) {
        written += lines.get();
      }
    }
    assertThat(written).isPositive();
    assertThat(records()).hasContent("line\n".repeat(written));
  }

  @Test
  void aSilentWriterIsSucceededAndCanDoNoMoreHarm() throws Exception {
    // Beside its successor's short term, the first writer's heart is so slow that it seems dead.
    try (RecordFile sleeper = new RecordFile(folder, NO_LOCKS, Duration.ofDays(40));
        FileChannel handle = FileChannel.open(records(), StandardOpenOption.WRITE)) {
      sleeper.append("a\n");
      awaitFirstBeat();
      try (RecordFile successor = new RecordFile(folder, NO_LOCKS, SHORT)) {
        successor.append("b\n");
        assertThatIOException()
            .isThrownBy(() -> sleeper.append("late\n"))
            .withMessageContaining("took over");
        handle.write(StandardCharsets.UTF_8.encode("a write that was already under way\n"), 2);
        successor.append("c\n");
      }
    }
    assertThat(records()).hasContent("a\nb\nc\n");
    assertThat(folder.toFile().list()).containsExactly("instances.csv");
  }

  private void awaitFirstBeat() throws IOException, InterruptedException {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> all = Files.list(folder)) {
      all.forEach(files::add);
    }
    while (files.stream().anyMatch(file -> file.toFile().length() == 0)) {
      Thread.sleep(1);
    }
  }

  private Path records() {
    return folder.resolve("instances.csv");
  }
}
