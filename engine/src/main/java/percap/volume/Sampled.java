package percap.volume;

import java.util.Arrays;
import java.util.List;
import percap.statistics.Mean;
import percap.statistics.Measured;

/**
 * A Monte Carlo result.
 *
 * @param stderr from the scatter of independent runs, and the drift
 * @param drift how far the runs fell short of equilibrium, which no number of them averages away
 */
public record Sampled(double value, double stderr, double drift) {
  /** The note for a result whose error is largely drift. */
  public static final String DRIFTING =
      "sampling fell short of equilibrium, which the error allows for; a larger --effort lessens it";

  static Sampled exact(double value) {
    return new Sampled(value, 0, 0);
  }

  /**
   * From two values for each run, which have one mean in equilibrium. What chance does not explain
   * of their difference is drift.
   */
  static Sampled of(double[][] runs) {
    Measured mean = Mean.of(Arrays.stream(runs).mapToDouble(run -> (run[0] + run[1]) / 2));
    Measured gap = Mean.of(Arrays.stream(runs).mapToDouble(run -> (run[0] - run[1]) / 2));
    double drift = Math.max(0, Math.abs(gap.value()) - 2 * gap.stderr());
    // Few runs know their own scatter only roughly, which Student's interval allows for.
    double scatter = (mean.high() - mean.value()) / Measured.Z95;
    return new Sampled(mean.value(), Math.hypot(scatter, drift), drift);
  }

  /** The mean over instances. Their scatter includes that of sampling, but not its drift. */
  static Measured mean(List<Sampled> instances) {
    if (instances.size() == 1) {
      return instances.getFirst().measured();
    }
    Measured mean = Mean.of(instances.stream().mapToDouble(Sampled::value));
    double drift = instances.stream().mapToDouble(Sampled::drift).average().orElse(0);
    double reach = Math.hypot(mean.high() - mean.value(), Measured.Z95 * drift);
    return new Measured(
        mean.value(), Math.hypot(mean.stderr(), drift), mean.value() - reach, mean.value() + reach);
  }

  public Measured measured() {
    return Measured.normal(value, stderr);
  }

  /** This plus a multiple of an independent result. */
  Sampled plus(double factor, Sampled other) {
    return new Sampled(
        value + factor * other.value,
        Math.hypot(stderr, factor * other.stderr),
        drift + Math.abs(factor) * other.drift);
  }

  Sampled over(double divisor) {
    return exact(0).plus(1 / divisor, this);
  }
}
