package percap.volume;

import java.util.List;
import percap.internal.records.Reading;
import percap.internal.records.Readings;

/**
 * The three readings that hold a {@link Sampled} result. Bounds are held as their middle, no
 * standard error, and half of their distance as the drift.
 */
record SampledReading(Reading value, Reading stderr, Reading drift) {
  /** Results on different kernels are independent samples, and may lie so many errors apart. */
  private static final double MOST_ERRORS = 20;

  static SampledReading named(String name) {
    return new SampledReading(
        Reading.sampled(name, Reading.Type.NUMBER),
        Reading.sampled(name + "_stderr", Reading.Type.NUMBER),
        Reading.sampled(name + "_drift", Reading.Type.NUMBER));
  }

  List<Reading> all() {
    return List.of(value, stderr, drift);
  }

  Readings add(Readings readings, Sampled result) {
    return result.isBounded()
        ? readings
            .with(value, (result.low() + result.high()) / 2)
            .with(stderr, Double.NaN)
            .with(drift, (result.high() - result.low()) / 2)
        : readings
            .with(value, result.value())
            .with(stderr, result.stderr())
            .with(drift, result.drift());
  }

  Sampled of(Readings readings) {
    double middle = readings.number(value);
    double error = readings.number(stderr);
    double shift = readings.number(drift);
    return Double.isFinite(middle) && Double.isNaN(error)
        ? Sampled.bounds(middle - shift, middle + shift)
        : new Sampled(middle, error, shift);
  }

  /** Whether two runs may have sampled the same quantity. Exact values must all but equal. */
  boolean isCompatible(Readings one, Readings other) {
    double gap = Math.abs(one.number(value) - other.number(value));
    return one.agree(other, value) || gap <= reach(one) + reach(other);
  }

  private double reach(Readings readings) {
    Sampled result = of(readings);
    return result.isBounded()
        ? readings.number(drift)
        : MOST_ERRORS / 2 * result.stderr() + 1e-9 * Math.abs(result.value());
  }
}
