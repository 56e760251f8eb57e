package percap.internal.statistics;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import percap.statistics.Measured;

/** The mean of independent values. */
public final class Mean {
  private Mean() {}

  /** With Student's interval. One value has no error, and none has no mean. */
  public static Measured of(DoubleStream stream) {
    double[] values = stream.toArray();
    int count = values.length;
    double mean = Arrays.stream(values).sum() / count;
    if (count < 2) {
      return Measured.normal(mean, Double.NaN);
    }
    double squares = Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
    double stderr = Math.sqrt(squares / (count - 1) / count);
    double reach = stderr * Measured.Z95 * Measured.student(count - 1);
    return new Measured(mean, stderr, mean - reach, mean + reach);
  }
}
