package percap.capacity;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import percap.capacity.Measurement.Cost;
import percap.ensemble.Inputs;
import percap.run.Batch;
import percap.solver.PerceptronRule;
import percap.solver.Training;

/** The perceptron rule on every instance, at one count. */
final class TrialBatch implements Batch<TrialBatch.Trial> {
  final int count;

  private final Measurement measurement;
  private final int maxEpochs;
  private final int enoughFailures;
  private final Function<TrialBatch, @Nullable Batch<?>> then;
  private final long bytes;
  private final DoubleArrayList updates = new DoubleArrayList();
  private int failures;

  record Trial(boolean learned, Cost cost) {}

  /**
   * Prepares the trials.
   *
   * @param enoughFailures the batch ends early when so many instances have failed
   * @param then takes this batch when it has ended, and gives the next
   */
  TrialBatch(
      Measurement measurement,
      int maxEpochs,
      int count,
      int enoughFailures,
      Function<TrialBatch, @Nullable Batch<?>> then) {
    this.measurement = measurement;
    this.maxEpochs = maxEpochs;
    this.count = count;
    this.enoughFailures = enoughFailures;
    this.then = then;
    bytes = requireMemory(measurement, maxEpochs, count);
  }

  static long requireMemory(Measurement measurement, int maxEpochs, int count) {
    Capacity experiment = measurement.experiment;
    return measurement.require(
        PerceptronRule.bytes(
            count * experiment.ensemble().unit().patterns(),
            experiment.dimension(),
            experiment.ensemble().inputs() == Inputs.BINARY,
            experiment.kappa(),
            maxEpochs));
  }

  int failures() {
    return failures;
  }

  /** Each instance's updates until it was learned; infinite if it was not. */
  double[] learningTimes() {
    return updates.toDoubleArray();
  }

  @Override
  public int size() {
    return measurement.experiment.sampling().most();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public Trial compute(int instance) {
    long start = System.nanoTime();
    Training training = PerceptronRule.train(measurement.problem(instance, count), maxEpochs);
    return new Trial(training.learned(), new Cost(start, System.nanoTime(), training.updates()));
  }

  @Override
  public boolean accept(Trial trial) {
    measurement.record(trial.cost());
    updates.add(trial.learned() ? (double) trial.cost().iterations() : Double.POSITIVE_INFINITY);
    failures += trial.learned() ? 0 : 1;
    return failures < enoughFailures;
  }

  @Override
  public @Nullable Batch<?> finish() {
    return then.apply(this);
  }
}
