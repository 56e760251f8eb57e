package percap.statistics;

/** The distribution of a cost over instances, to three significant digits. */
public record Percentiles(double mean, double p50, double p90, double p99, double max) {}
