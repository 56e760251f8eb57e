package percap.internal.sampling;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A log partition function and the mean errors, from the weight vectors with each number of errors.
 */
public record Boltzmann(double logZ, double errors) {
  /** Takes the logs of those vectors' weights, which include the factor exp(-beta errors). */
  public static Boltzmann ofLogs(double[] logs) {
    double largest = Arrays.stream(logs).max().orElseThrow();
    double[] weights = Arrays.stream(logs).map(log -> Math.exp(log - largest)).toArray();
    double sum = Arrays.stream(weights).sum();
    return new Boltzmann(
        largest == Double.NEGATIVE_INFINITY ? largest : largest + Math.log(sum),
        IntStream.range(0, logs.length).mapToDouble(e -> e * weights[e]).sum() / sum);
  }
}
