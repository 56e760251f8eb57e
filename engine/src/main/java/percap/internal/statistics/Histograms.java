package percap.internal.statistics;

import org.HdrHistogram.Histogram;
import percap.statistics.Percentiles;

/** Histograms of costs, to three significant digits. */
public final class Histograms {
  private Histograms() {}

  /** An empty histogram that grows as needed. */
  public static Histogram empty() {
    return new Histogram(3);
  }

  /** Summarises the recorded values, each divided by {@code divisor}. */
  public static Percentiles percentiles(Histogram histogram, double divisor) {
    return new Percentiles(
        histogram.getMean() / divisor,
        histogram.getValueAtPercentile(50) / divisor,
        histogram.getValueAtPercentile(90) / divisor,
        histogram.getValueAtPercentile(99) / divisor,
        histogram.getMaxValue() / divisor);
  }
}
