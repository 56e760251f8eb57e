package percap.capacity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.statistics.Crossing;
import percap.statistics.Line;
import percap.statistics.Measured;

/**
 * López's method: the median learning time, to the power -1/2, falls linearly to 0 at the capacity.
 *
 * <p>The line is fitted at eight loads. They span the last fifth of those where at least 60% of the
 * instances are learned, which keeps the median clear of the epoch limit. The loads share their
 * instances, so the errors come from resampling whole instances.
 */
final class LearningTimeFit {
  private static final int LOADS = 8;
  private static final double WINDOW = 0.2;
  private static final double MOST_FAILURES = 0.4;
  private static final int RESAMPLES = 200;

  private final Trials trials;
  private final int instances;
  private final List<double[]> times = new ArrayList<>();
  private int[] counts = new int[0];

  LearningTimeFit(Trials trials) {
    this.trials = trials;
    instances = trials.plan().experiment().sampling().most();
  }

  Round start() {
    int failures = 1 + (int) (MOST_FAILURES * instances);
    return new Ladder(trials, failures, WINDOW / LOADS, this::fitBelow).start();
  }

  private @Nullable Round fitBelow(int top) {
    // Whole pairs at every load: the last pattern of a pair costs more, or less, than the first.
    int step = 2 * Math.max(1, (int) Math.round(WINDOW * top / (2 * (LOADS - 1))));
    counts =
        IntStream.range(0, LOADS)
            .map(k -> top - top % 2 - k * step)
            .filter(count -> 2 * count > top)
            .sorted()
            .toArray();
    return next();
  }

  private @Nullable Round next() {
    if (times.size() < counts.length) {
      return new TrialRound(
          trials,
          counts[times.size()],
          Integer.MAX_VALUE,
          round -> {
            times.add(round.learningTimes());
            return next();
          });
    }
    conclude();
    return null;
  }

  private void conclude() {
    double[] speeds = speeds(IntStream.range(0, instances).toArray());
    Random random = new Random(trials.plan().experiment().seed());
    double[][] resampled = new double[RESAMPLES][];
    Arrays.setAll(resampled, _ -> speeds(random.ints(instances, 0, instances).toArray()));
    List<CurvePoint> points = new ArrayList<>();
    for (int k = 0; k < counts.length; k++) {
      int load = k;
      points.add(
          new CurvePoint(
              counts[k],
              speeds[k],
              spread(Arrays.stream(resampled).mapToDouble(all -> all[load]).toArray()),
              Double.NaN));
    }
    Line line = fit(speeds);
    Measured root = Measured.UNKNOWN;
    String note;
    if (line.slope().value() < 0) {
      root =
          Measured.normal(
              root(line),
              spread(
                  Arrays.stream(resampled)
                      .map(this::fit)
                      .mapToDouble(LearningTimeFit::root)
                      .toArray()));
      note =
          "this is an extrapolation; its error is statistical, and leaves out the curvature of the fitted law";
    } else {
      note =
          "too few loads were learned to fit a falling line; raise --max-epochs, --instances or -n";
    }
    trials.conclude(root, new Evidence.LearningTimes(points, line.slope().value()), note);
  }

  /** At each load, the chosen instances' median learning time to the power -1/2. */
  private double[] speeds(int[] chosen) {
    double[] speeds = new double[counts.length];
    for (int k = 0; k < speeds.length; k++) {
      double[] all = times.get(k);
      double[] sorted =
          Arrays.stream(chosen).mapToDouble(i -> 1 / Math.sqrt(all[i])).sorted().toArray();
      speeds[k] = (sorted[(instances - 1) / 2] + sorted[instances / 2]) / 2;
    }
    return speeds;
  }

  private Line fit(double[] speeds) {
    double[] equal = new double[counts.length];
    Arrays.fill(equal, 1);
    return Line.fit(Arrays.stream(counts).asDoubleStream().toArray(), speeds, equal);
  }

  private static double root(Line line) {
    return -line.intercept().value() / line.slope().value();
  }

  /** The standard deviation, which a single instance does not have. */
  private double spread(double[] values) {
    return instances > 1 ? Math.sqrt(Crossing.variance(values)) : Double.NaN;
  }
}
