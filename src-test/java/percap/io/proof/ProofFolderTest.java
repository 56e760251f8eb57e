package percap.io.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import percap.capacity.Capacity;
import percap.ensemble.Ensemble;
import percap.io.BadFile;
import percap.proof.Problem;
import percap.solver.Separability;
import percap.solver.Threshold;

class ProofFolderTest {
  private static final Threshold OPEN =
      new Threshold(0, OptionalInt.empty(), false, 0, Optional.empty(), Optional.empty());

  private static final Capacity SMALL = Capacity.of(Ensemble.independent()).dimension(5);
  private static final Threshold FOUND =
      Separability.threshold(Problem.of(SMALL.ensemble().at(5).draw(1, 0, 60)));

  @TempDir Path folder;

  @Test
  void aFileGivesBackItsProofs() {
    open(SMALL).write(0, 3, FOUND);
    ProofFile read = ProofFile.read(file(3));
    assertThat(read.name()).isEqualTo(new ProofName(0, 3));
    assertThat(read.options()).containsEntry("n", 5).doesNotContainKey("instances");
    assertThat(read.claim())
        .usingRecursiveComparison()
        .ignoringFields("iterations")
        .isEqualTo(FOUND);
  }

  @Test
  void runsOfOneExperimentShareAFolder() throws IOException {
    List<ProofFolder> runs =
        List.of(open(SMALL), open(SMALL.instances(7)), open(SMALL.precision(0.1)));
    IntStream.range(0, 300).parallel().forEach(k -> runs.get(k % 3).write(0, k / 3, FOUND));
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files).hasSize(100);
    }
    ProofFolder resumed = open(SMALL);
    assertThat(IntStream.range(0, 200).filter(i -> resumed.covers(0, i, OPEN))).hasSize(100);
  }

  @Test
  void anotherExperimentIsRefusedAndChangesNothing() throws IOException {
    ProofFolder late = open(SMALL.seed(2));
    open(SMALL).write(0, 3, FOUND);
    byte[] before = Files.readAllBytes(file(3));
    assertThatThrownBy(() -> open(SMALL.seed(2)))
        .isInstanceOf(BadFile.class)
        .hasMessageContaining("another experiment (seed '1', not '2')");
    assertThatThrownBy(() -> late.write(0, 3, FOUND)).isInstanceOf(BadFile.class);
    assertThat(file(3)).hasBinaryContent(before);
    assertThat(open(SMALL, SMALL.seed(2)).covers(1, 3, OPEN)).isFalse();
  }

  @Test
  void aForeignFileIsKept() throws IOException {
    ProofFolder opened = open(SMALL);
    Files.writeString(file(3), "mine");
    assertThatThrownBy(() -> open(SMALL)).hasMessageContaining("move it away");
    assertThatThrownBy(() -> opened.write(0, 3, FOUND)).isInstanceOf(BadFile.class);
    assertThat(file(3)).hasContent("mine");
    assertThatThrownBy(() -> ProofFolder.open(file(3), List.of()))
        .hasMessageContaining("not a folder");
  }

  @Test
  void aFileThatAPowerCutLeftEmptyIsWrittenAgain() throws IOException {
    Files.createFile(file(3));
    assertThat(open(SMALL).covers(0, 3, OPEN)).isFalse();
    open(SMALL).write(0, 3, FOUND);
    assertThat(open(SMALL).covers(0, 3, OPEN)).isTrue();
  }

  private ProofFolder open(Capacity... points) {
    List<SequencedMap<String, Object>> described =
        Stream.of(points).map(Capacity::describe).toList();
    return ProofFolder.open(folder, described);
  }

  private Path file(int instance) {
    return folder.resolve("point-0-instance-" + instance + ".npz");
  }
}
