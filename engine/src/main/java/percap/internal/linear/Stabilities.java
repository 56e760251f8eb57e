package percap.internal.linear;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import percap.internal.kernel.Kernels;
import percap.internal.work.Split;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.Verdict.Separable;

/** Stabilities in plain doubles, without the checker's allowance for rounding. */
public final class Stabilities {
  private Stabilities() {}

  /** Each pattern's stability under these weights: label (input . w + b) / |w|. */
  public static double[] of(Problem problem, Separable weights) {
    Patterns patterns = problem.patterns();
    int dimension = patterns.dimension();
    if (weights.weights().length != dimension) {
      throw new IllegalArgumentException(
          weights.weights().length + " weights for " + dimension + " inputs");
    }
    double[] padded = Arrays.copyOf(weights.weights(), Kernels.padded(dimension));
    double norm = Math.sqrt(DOUBLES.dot(padded, padded, dimension));
    double[] stabilities = new double[problem.count()];
    Split.over(
        stabilities.length,
        1,
        0.5 * stabilities.length * dimension,
        (from, to) -> {
          double[] row = new double[padded.length];
          for (int i = from; i < to; i++) {
            patterns.row(i, row);
            double field = DOUBLES.dot(row, padded, dimension) + patterns.label(i) * weights.bias();
            stabilities[i] = field / norm;
          }
        });
    return stabilities;
  }
}
