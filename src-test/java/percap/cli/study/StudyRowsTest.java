package percap.cli.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import percap.capacity.Estimate;
import percap.cli.capacity.CapacityExperiment;
import percap.cli.figures.Exhibit;
import percap.cli.options.Sweep;
import percap.internal.study.Campaign;
import percap.internal.study.Result;
import percap.internal.study.TaskExecutor;

class StudyRowsTest {
  @Test
  void aTitleDoesNotPassOffOneSizesRoundingAsThatOfAll() {
    Experiment<Estimate> capacity = new CapacityExperiment();
    Sweep sweep =
        Sweep.of(
            Exhibit.options("distance --d-in 0.1 --d-out 0 --n 15,25", 5, 1), capacity.options());
    List<Result<Estimate>> results = new ArrayList<>();
    try (TaskExecutor executor = new TaskExecutor.Local(new ForkJoinPool(1))) {
      new Campaign<>(
              capacity.name(),
              sweep.points().stream().map(capacity::study).toList(),
              executor.memory())
          .run(executor, _ -> {}, results::add, _ -> {});
    }
    assertThat(StudyRows.title(capacity.name(), sweep, results))
        .contains("d-in 0.1 before rounding, d-out 0,");
  }
}
