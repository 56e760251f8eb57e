package percap.volume;

import java.util.List;
import java.util.stream.DoubleStream;
import percap.internal.sampling.Runs;
import percap.internal.statistics.Mean;
import percap.statistics.Measured;

/**
 * A Monte Carlo result. Where sampling could only bound it, the value and its error are NaN.
 *
 * @param stderr from the scatter of independent runs, and the drift
 * @param drift how far the runs fell short of equilibrium, which no number of them averages away
 * @param low with {@code high}, the 95% interval, or else the bounds
 */
public record Sampled(double value, double stderr, double drift, double low, double high) {
  /** The note for a result whose error is largely drift. */
  public static final String DRIFTING =
      "sampling fell short of equilibrium, which the error allows for; a larger `effort` lessens it";

  /** The note for a result that has only bounds. */
  public static final String BOUNDED =
      "sampling cannot reach equilibrium at this beta, so there are bounds in place of values; a smaller `beta` gives values, and a larger `effort` reaches a little further";

  /** With a normal interval. */
  public Sampled(double value, double stderr, double drift) {
    this(value, stderr, drift, value - Measured.Z95 * stderr, value + Measured.Z95 * stderr);
  }

  static Sampled exact(double value) {
    return new Sampled(value, 0, 0);
  }

  static Sampled bounds(double low, double high) {
    return new Sampled(Double.NaN, Double.NaN, 0, low, high);
  }

  /** The bounds that hold both results, with three standard errors to spare. */
  static Sampled spanning(Sampled one, Sampled other) {
    return bounds(
        Math.min(one.value - 3 * one.stderr, other.value - 3 * other.stderr),
        Math.max(one.value + 3 * one.stderr, other.value + 3 * other.stderr));
  }

  /**
   * From two values for each run, which have one mean in equilibrium. What chance does not explain
   * of their difference is drift.
   */
  static Sampled of(List<double[]> runs) {
    Measured mean = Mean.of(runs.stream().mapToDouble(run -> (run[0] + run[1]) / 2));
    Measured gap = Mean.of(runs.stream().mapToDouble(run -> (run[0] - run[1]) / 2));
    return new Sampled(mean.value(), scatter(mean), 0)
        .withDrift(Math.max(0, Math.abs(gap.value()) - 2 * gap.stderr()));
  }

  /** From the value of all runs, and the values with each run left out. */
  static Sampled jackknife(double value, DoubleStream withoutEach) {
    return new Sampled(value, (Runs.COUNT - 1) * scatter(Mean.of(withoutEach)), 0);
  }

  /** Few runs know their own scatter only roughly, which Student's interval allows for. */
  private static double scatter(Measured mean) {
    return (mean.high() - mean.value()) / Measured.Z95;
  }

  /**
   * The mean over instances. Their scatter includes that of sampling, but not its drift. Instances
   * that have only bounds enter with each end in turn. If that moves the mean by more than its
   * standard error, it too has only bounds.
   */
  static Measured mean(List<Sampled> instances) {
    if (instances.size() == 1) {
      return instances.getFirst().measured();
    }
    double drift = instances.stream().mapToDouble(Sampled::drift).average().orElse(0);
    Measured low =
        mean(instances.stream().mapToDouble(it -> it.isBounded() ? it.low : it.value), drift);
    Measured high =
        mean(instances.stream().mapToDouble(it -> it.isBounded() ? it.high : it.value), drift);
    if (instances.stream().noneMatch(Sampled::isBounded)) {
      return low;
    }
    return high.value() - low.value() < Math.min(low.stderr(), high.stderr())
        ? Measured.between(low, high)
        : Measured.bounds(low.low(), high.high());
  }

  private static Measured mean(DoubleStream values, double drift) {
    Measured mean = Mean.of(values);
    double reach = Math.hypot(mean.high() - mean.value(), Measured.Z95 * drift);
    return new Measured(
        mean.value(), Math.hypot(mean.stderr(), drift), mean.value() - reach, mean.value() + reach);
  }

  /** Whether there are only bounds. */
  public boolean isBounded() {
    return measured().isBounded();
  }

  /** Whether there is a finite value, or there are bounds. */
  boolean isKnown() {
    return Double.isFinite(value) || isBounded();
  }

  public Measured measured() {
    return new Measured(value, stderr, low, high);
  }

  Sampled withError(double more) {
    return plus(1, new Sampled(0, more, 0));
  }

  Sampled withDrift(double more) {
    return plus(1, new Sampled(0, more, more));
  }

  /** This plus a multiple of an independent result. */
  Sampled plus(double factor, Sampled other) {
    if (isBounded() || other.isBounded()) {
      double first = factor * other.low;
      double second = factor * other.high;
      return bounds(low + Math.min(first, second), high + Math.max(first, second));
    }
    return new Sampled(
        value + factor * other.value,
        Math.hypot(stderr, factor * other.stderr),
        drift + Math.abs(factor) * other.drift);
  }

  Sampled over(double divisor) {
    return exact(0).plus(1 / divisor, this);
  }
}
