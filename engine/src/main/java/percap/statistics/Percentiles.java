package percap.statistics;

import org.HdrHistogram.Histogram;

/** The distribution of a cost over instances, to three significant digits. */
public record Percentiles(double mean, double p50, double p90, double p99, double max) {
  /** An empty histogram that grows as needed. */
  public static Histogram histogram() {
    return new Histogram(3);
  }

  /** Summarises the recorded values, each divided by {@code divisor}. */
  public static Percentiles of(Histogram histogram, double divisor) {
    return new Percentiles(
        histogram.getMean() / divisor,
        histogram.getValueAtPercentile(50) / divisor,
        histogram.getValueAtPercentile(90) / divisor,
        histogram.getValueAtPercentile(99) / divisor,
        histogram.getMaxValue() / divisor);
  }
}
