package percap.ensemble;

import java.util.stream.IntStream;
import percap.patterns.Patterns;

/** Reads patterns back for tests. */
final class Samples {
  private Samples() {}

  static double[] folded(Patterns patterns, int i) {
    double[] row = new double[patterns.dimension()];
    patterns.row(i, row);
    return row;
  }

  /** The overlap after folding. */
  static double overlap(Patterns patterns, int i, int k) {
    double[] x = folded(patterns, i);
    double[] y = folded(patterns, k);
    return IntStream.range(0, x.length).mapToDouble(j -> x[j] * y[j]).sum() / x.length;
  }

  static long checksum(Patterns patterns, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum = 1_000_003 * sum + patterns.label(i);
      for (double entry : folded(patterns, i)) {
        sum = Long.rotateLeft(1_000_003 * sum, 29) + Double.doubleToLongBits(entry);
      }
    }
    return sum;
  }
}
