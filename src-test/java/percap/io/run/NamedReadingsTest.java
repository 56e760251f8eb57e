package percap.io.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import percap.internal.records.Outcome;
import percap.internal.records.Reading;
import percap.internal.records.Readings;
import percap.internal.records.Task;
import percap.internal.study.Campaign;
import percap.internal.study.Effort;
import percap.internal.study.ReadingStudy;
import percap.internal.study.TaskExecutor;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.study.Sampling;

/** A study may gain a reading, and its folders go on working. */
class NamedReadingsTest {
  private static final Reading SQUARE = Reading.exact("square", Reading.Type.WHOLE);
  private static final Reading THIRD = Reading.exact("third", Reading.Type.NUMBER).added();

  @TempDir Path folder;

  private record Means(double square, double third, List<String> notes, long reused) {}

  private static final class Numbers extends ReadingStudy<Means> {
    private final int count;
    private final List<Reading> readings;

    Numbers(int count, Reading... readings) {
      this.count = count;
      this.readings = List.of(readings);
    }

    @Override
    public Sampling sampling() {
      return new Sampling.Instances(count);
    }

    @Override
    public SequencedMap<String, Object> describe() {
      return sampling().describe();
    }

    @Override
    public List<Reading> readings() {
      return readings;
    }

    @Override
    public CostEstimate cost() {
      return new CostEstimate(1, 1e-6);
    }

    @Override
    protected Outcome solve(Task task, SearchMonitor monitor) {
      int number = task.instance();
      Readings found = Readings.NONE.with(SQUARE, number * number).with(THIRD, number / 3.0);
      return new Outcome(task, found, Outcome.Cost.since(System.nanoTime(), 1));
    }

    @Override
    protected double stderr(List<Readings> instances) {
      return mean(instances, SQUARE).stderr();
    }

    @Override
    protected Means conclude(List<Readings> instances, List<String> notes, Effort effort) {
      return new Means(
          mean(instances, SQUARE).value(), mean(instances, THIRD).value(), notes, effort.reused());
    }
  }

  @Test
  void anOlderFolderGainsTheColumnAndKeepsItsRows() throws IOException {
    run(new Numbers(3, SQUARE));
    Files.writeString(records(), "0,3,9,1,0.1,sca", StandardOpenOption.APPEND);
    Means later = run(new Numbers(4, SQUARE, THIRD));
    assertThat(later)
        .isEqualTo(
            new Means(
                3.5,
                1,
                List.of(
                    "3 of the 4 instances were stored before percap recorded third, and do not enter it"),
                3));
    assertThat(firstColumns())
        .containsExactly(
            "point,instance,square,third", "0,0,0,NA", "0,1,1,NA", "0,2,4,NA", "0,3,9,1");
    assertThat(run(new Numbers(4, SQUARE, THIRD))).isEqualTo(new Means(3.5, 1, later.notes(), 4));
  }

  @Test
  void columnsThatAreUnknownOrInAnotherOrderAreKept() throws IOException {
    run(new Numbers(2, THIRD, SQUARE));
    assertThat(run(new Numbers(3, SQUARE)).reused()).isEqualTo(2);
    assertThat(firstColumns())
        .containsExactly(
            "point,instance,third,square", "0,0,0,0", "0,1," + 1 / 3.0 + ",1", "0,2,NA,4");
  }

  @Test
  void aColumnThatEveryRowMustHaveIsNeverTakenForEmpty() throws IOException {
    run(new Numbers(2, THIRD));
    String before = Files.readString(records());
    assertThatThrownBy(() -> run(new Numbers(2, SQUARE, THIRD)))
        .hasMessageContaining("row 1 lacks the column square");
    assertThat(records()).hasContent(before);
  }

  private Means run(Numbers study) throws IOException {
    List<Means> found = new ArrayList<>();
    try (TaskExecutor executor = new TaskExecutor.Local(new ForkJoinPool(1))) {
      Campaign<Means> campaign = new Campaign<>("numbers", List.of(study), executor.memory());
      try (RunFolder open = RunFolder.open(folder, "numbers", List.of(study), campaign::restore)) {
        campaign.run(executor, open::append, result -> found.add(result.estimate()), _ -> {});
      }
    }
    return found.getFirst();
  }

  private List<String> firstColumns() throws IOException {
    return Files.readAllLines(records()).stream()
        .map(line -> line.replaceFirst("(,[^,]*){3}$", ""))
        .toList();
  }

  private Path records() {
    return folder.resolve(Records.FILE);
  }
}
