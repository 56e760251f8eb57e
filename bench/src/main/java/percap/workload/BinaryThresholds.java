package percap.workload;

import percap.ensemble.Weights;

/** An exact threshold for weights of +-1. */
public final class BinaryThresholds extends Search {
  public BinaryThresholds(String inputs, int n) {
    super(independent(inputs, n).weights(Weights.BINARY), 1);
  }
}
