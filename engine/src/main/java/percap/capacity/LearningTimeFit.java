package percap.capacity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.statistics.Crossing;
import percap.internal.study.Round;
import percap.statistics.Line;
import percap.statistics.Measured;

/**
 * López's method: the median learning time, to the power -1/2, falls linearly to 0 at the capacity.
 *
 * <p>The line is fitted at eight loads. They span the last fifth of those where at least 60% of the
 * instances are learned, which keeps the median clear of the epoch limit. The loads share their
 * instances, so the errors come from resampling whole instances.
 *
 * <p>With a margin that law fails: the points drop to 0 well before the line does. So the loads are
 * scanned up to where half of the instances fail, and the line bridges only what is left.
 */
final class LearningTimeFit {
  private static final int LOADS = 8;
  private static final double WINDOW = 0.2;
  private static final double MOST_FAILURES = 0.4;
  private static final int RESAMPLES = 200;

  /**
   * How far the law bends from a line: the standard deviation of c in d (1 + c d), where d is the
   * distance from the capacity as a share of it. Ensembles show values up to about 0.8.
   */
  private static final double CURVATURE = 0.6;

  private static final String NO_LINE =
      "too few loads were learned to fit a falling line; raise `max-epochs`, `instances` or `n`";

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
    return new LoadStepper(trials, failures, WINDOW / LOADS, this::fitBelow).start();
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
    return conclude();
  }

  private @Nullable Round conclude() {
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
    double slope = line.slope().value();
    Evidence evidence = new Evidence.LearningTimes(points, slope);
    double scatter =
        spread(
            Arrays.stream(resampled).map(this::fit).mapToDouble(LearningTimeFit::root).toArray());
    if (trials.plan().experiment().kappa() > 0) {
      trials.offerInterim(
          slope < 0
              ? between(counts[0], root(line) + Measured.Z95 * scatter, root(line))
              : Measured.UNKNOWN,
          evidence,
          "with a margin the line overshoots, and the loads that narrow it down have not been tried, so the interval runs from the line's first load to its end; run capacity again with this run's options to add them");
      return new FailureScan(trials, scan -> bridge(scan, slope, evidence)).start();
    }
    if (slope < 0) {
      trials.conclude(
          Measured.normal(root(line), Math.hypot(scatter, bend(root(line)))),
          evidence,
          "this is an extrapolation; its error allows for the curvature of the fitted law");
    } else {
      trials.conclude(Measured.UNKNOWN, evidence, NO_LINE);
    }
    return null;
  }

  /** How far the law's curvature moves the root of a line through these counts. */
  private double bend(double root) {
    double mean = Arrays.stream(counts).average().orElseThrow();
    double variance =
        Arrays.stream(counts)
            .mapToDouble(count -> Math.pow(count - mean, 2))
            .average()
            .orElseThrow();
    return CURVATURE * Math.abs(Math.pow(root - mean, 2) - variance) / root;
  }

  /**
   * The capacity is at least the count where half fail. There the median time is beyond that at
   * which the rule gave up, and from that time the points fall to 0 no slower than the line.
   */
  private void bridge(FailureScan scan, double slope, Evidence evidence) {
    Measured failing = scan.crossing();
    if (!(slope < 0)) {
      trials.conclude(Measured.bounds(failing.low(), Double.POSITIVE_INFINITY), evidence, NO_LINE);
      return;
    }
    double rest = -1 / (slope * Math.sqrt(scan.fewestUpdates()));
    trials.conclude(
        between(failing.low(), failing.high() + rest, failing.value() + (rest - 1) / 2),
        evidence,
        "with a margin the line overshoots, so the interval runs from where half of the instances fail to as far as the line can lead from there");
  }

  /** The middle of an interval, or {@code rough} with no error if too few instances give one. */
  private static Measured between(double low, double high, double rough) {
    double middle = Double.isNaN(high) ? rough : (low + high) / 2;
    return Measured.normal(middle, (high - middle) / Measured.Z95);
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

  /** The standard deviation over resamples, widened as Student's interval is. */
  private double spread(double[] values) {
    return instances < Crossing.DISTRIBUTION_FREE
        ? Double.NaN
        : Math.sqrt(Crossing.variance(values)) * Measured.student(Crossing.freedom(instances));
  }
}
