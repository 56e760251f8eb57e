package percap.workload;

/** An exact threshold. */
public final class Thresholds extends Search {
  public Thresholds(String inputs, int n) {
    super(independent(inputs, n), 1);
  }
}
