package percap.internal.work;

import percap.internal.kernel.Kernels;

/**
 * What one search takes, the patterns included.
 *
 * @param bytes the most memory that it holds at once
 * @param seconds on one core; a model of independent patterns, which is good to a small factor
 */
public record CostEstimate(long bytes, double seconds) {
  /** The times are for 16 lanes. */
  public static double slowdown() {
    return Math.pow((double) Kernels.PAD / Kernels.BACKEND.lanes(), 0.8);
  }
}
