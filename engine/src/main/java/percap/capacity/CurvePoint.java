package percap.capacity;

/**
 * What was measured at one count, in the ensemble's unit.
 *
 * @param value the share of instances stored; or for the learning-time method, the median number of
 *     updates to the power -1/2
 * @param exact the probability of separation by the law at finite N; NaN if none is known
 */
public record CurvePoint(int count, double value, double stderr, double exact) {
  /** A share that is known to lie from {@code least} to {@code most} of the instances. */
  static CurvePoint share(int count, int least, int most, int instances, double exact) {
    double share = (least + most) / (2.0 * instances);
    // Adding two successes and two failures keeps the error of a share of 0 or 1 above 0.
    double adjusted = (share * instances + 2) / (instances + 4);
    double error = Math.sqrt(adjusted * (1 - adjusted) / (instances + 4));
    return new CurvePoint(count, share, error + (most - least) / (2.0 * instances), exact);
  }
}
