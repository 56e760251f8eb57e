package percap.workload;

/** A bracket 0.03 wide. */
public final class CoarseThresholds extends Search {
  public CoarseThresholds(String inputs, int n) {
    super(independent(inputs, n).resolution(0.03), Math.round(0.03 * n));
  }
}
