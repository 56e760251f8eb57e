package percap.internal.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.SplittableRandom;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import percap.internal.records.Outcome;
import percap.internal.records.Task;
import percap.internal.statistics.Crossing;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Window;
import percap.solver.Threshold;
import percap.statistics.Measured;
import percap.study.Sampling;

/** Whatever the predictions are, a run on known thresholds must end with their exact interval. */
class AdaptiveRunTest {
  private static final int MIDDLE = 1000;

  /** Its searches prove as little as their window allows, and predict with a bias and a scatter. */
  private static final class Scripted extends BracketStudy<Measured> {
    private final int[] thresholds;
    private final int limit;
    private final double bias;
    private final double noise;

    Scripted(int[] thresholds, int limit, double bias, double noise) {
      this.thresholds = thresholds;
      this.limit = limit;
      this.bias = bias;
      this.noise = noise;
    }

    @Override
    public Sampling sampling() {
      return new Sampling.Instances(thresholds.length);
    }

    @Override
    public SequencedMap<String, Object> describe() {
      return sampling().describe();
    }

    @Override
    public CostEstimate cost() {
      return new CostEstimate(1, 1e-6);
    }

    @Override
    protected Round firstRound(Measurement<Measured> measurement) {
      return adaptiveRound(measurement, limit, Predictions.SHARP);
    }

    @Override
    protected Outcome solve(Task task, SearchMonitor monitor) {
      Window window = task.window();
      int threshold = thresholds[task.instance()];
      int low = Math.min(limit, threshold - 1);
      int high = threshold > limit ? 0 : threshold;
      if (window.isNone()) {
        low = 0;
        high = 0;
      } else if (threshold > window.high()) {
        low = window.high();
        high = 0;
      } else if (threshold <= window.low()) {
        low = 0;
        high = window.low();
      }
      Threshold found =
          new Threshold(
              low,
              high > 0 ? OptionalInt.of(high) : OptionalInt.empty(),
              false,
              1,
              Optional.empty(),
              Optional.empty());
      double error =
          new SplittableRandom(31L * task.instance() + task.count()).nextGaussian(bias, noise);
      return outcome(task, found, System.nanoTime())
          .with(PREDICTED, Math.max(1, Math.rint(threshold + error)));
    }

    @Override
    protected double stderr(Measured crossing) {
      return crossing.stderr();
    }

    @Override
    protected Measured conclude(BracketList brackets, List<String> notes, Effort effort) {
      assertThat(notes).isEmpty();
      return brackets.crossing();
    }
  }

  @Test
  void predictionsThatTheProvedIntervalRefutesDoNotGiveTheError() {
    SplittableRandom random = new SplittableRandom(1);
    int[] thresholds = new int[5000];
    Arrays.setAll(thresholds, _ -> (int) random.nextGaussian(MIDDLE, 20));
    assertThat(new Scripted(thresholds, 2 * MIDDLE, 0, 60).run(ForkJoinPool.commonPool()))
        .isEqualTo(Crossing.of(thresholds));
  }

  @Test
  void tiesGapsCensoringAndFalsePredictionsChangeNothing() {
    try (ForkJoinPool pool = new ForkJoinPool(2)) {
      for (int seed = 0; seed < 600; seed++) {
        SplittableRandom random = new SplittableRandom(seed);
        double scatter = Math.pow(10, random.nextDouble(-0.7, 2));
        int step = random.nextInt(1, 4);
        int[] thresholds = new int[(int) Math.pow(10, random.nextDouble(0, 3.3))];
        Arrays.setAll(
            thresholds,
            _ -> MIDDLE + step * (int) Math.rint(random.nextGaussian(0.5, scatter) / 2));
        int limit = MIDDLE + (int) (scatter * random.nextDouble(-1, 8));
        double bias = scatter * random.nextInt(-2, 3);
        Measured found =
            new Scripted(thresholds, limit, bias, scatter * random.nextDouble(2)).run(pool);

        Measured exact =
            Crossing.ofBrackets(
                Arrays.stream(thresholds).map(it -> Math.min(limit, it - 1)).toArray(),
                Arrays.stream(thresholds)
                    .map(it -> it > limit ? Crossing.UNBOUNDED : it)
                    .toArray());
        assertThat(List.of(found.value(), found.low(), found.high()))
            .as("seed %d", seed)
            .isEqualTo(List.of(exact.value(), exact.low(), exact.high()));
      }
    }
  }
}
