package percap.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import percap.run.Batch;
import percap.run.Runner;

/** Runs experiments together, and reports on them in order. */
final class Campaign {
  private final List<Measurement> measurements = new ArrayList<>();
  private final List<Batch<?>> batches = new ArrayList<>();
  private final Consumer<Estimate> results;
  private final Consumer<Progress> progress;
  private int reported;

  Campaign(List<Capacity> experiments, Consumer<Estimate> results, Consumer<Progress> progress) {
    this.results = results;
    this.progress = progress;
    for (Capacity experiment : experiments) {
      Measurement measurement = new Measurement(experiment);
      measurements.add(measurement);
      batches.add(
          switch (experiment.method()) {
            case Method.Certified method -> new ThresholdBatch(measurement, method);
            case Method.Perceptron method -> new FailureScan(measurement, method).start();
            case Method.LearningTime method -> new LearningTimeFit(measurement, method).start();
          });
    }
  }

  void run(ForkJoinPool pool) {
    Runner.run(pool, batches, this::report);
  }

  private void report() {
    for (; reported < measurements.size(); reported++) {
      Measurement next = measurements.get(reported);
      Estimate estimate = next.estimate();
      if (estimate == null) {
        progress.accept(new Progress(reported, measurements.size(), next.solved(), next.planned()));
        return;
      }
      results.accept(estimate);
    }
  }
}
