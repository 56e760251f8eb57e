package percap.internal.formulas;

import java.util.Optional;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler.NormalizedGaussian;
import percap.internal.replica.PairCapacity;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/**
 * Tuples with any positive definite overlap matrix C. Capacities are in patterns per input.
 *
 * <p>For t ~ N(0, C), let l >= 0 maximise 2 l . (kappa 1 - t) - l' C l, and let k of its entries be
 * positive. Then m / alpha_c = E k + kappa E sum(l).
 */
public final class MatrixTheory {
  /** Multiply-adds to spend on the Monte Carlo average, within the bounds on samples below. */
  private static final double EFFORT = 2e9;

  private static final int FEWEST_PAIRS = 32;
  private static final int MOST_PAIRS = 200_000;

  private final double[][] overlaps;

  /** C swept on the active set, with the gradient or minus the multiplier last in each row. */
  private final double[][] tableau;

  private final boolean[] active;

  private MatrixTheory(double[][] overlaps) {
    this.overlaps = overlaps;
    tableau = new double[overlaps.length][overlaps.length + 1];
    active = new boolean[overlaps.length];
  }

  /**
   * In closed form for pairs, and for triples at kappa = 0; otherwise by Monte Carlo, with a fixed
   * seed.
   *
   * @param factor a lower triangle L with L L' = C
   */
  public static Prediction capacity(double[][] overlaps, double[][] factor, double kappa) {
    int size = overlaps.length;
    if (size <= 2) {
      return TupleTheory.capacity(size, overlaps[0][size - 1], kappa);
    }
    if (size == 3 && kappa == 0) {
      double[] volumes = tripleVolumes(overlaps);
      return Prediction.exact(3 / (volumes[1] + 2 * volumes[2] + 3 * volumes[3]));
    }
    return new MatrixTheory(overlaps).average(factor, kappa);
  }

  /** The cone of a tuple, where its volumes have a closed form: up to three patterns. */
  public static Optional<SeparationLaw.Cone> cone(double[][] overlaps) {
    if (overlaps.length > 3) {
      return Optional.empty();
    }
    SeparationLaw.Cone start = PairTheory.cone(overlaps[0][Math.min(1, overlaps.length - 1)]);
    return Optional.of(members -> members < 3 ? start.volumes(members) : tripleVolumes(overlaps));
  }

  /** The cone and its dual are spherical triangles, whose areas follow from their angles. */
  private static double[] tripleVolumes(double[][] c) {
    double none = 0.5;
    double all = 0.5;
    for (int k = 0; k < 3; k++) {
      double own = c[(k + 1) % 3][(k + 2) % 3];
      double a = c[k][(k + 1) % 3];
      double b = c[k][(k + 2) % 3];
      none -= PairCapacity.angle(own) / 4;
      all -= PairCapacity.angle((a * b - own) / Math.sqrt((1 - a * a) * (1 - b * b))) / 4;
    }
    return new double[] {none, 0.5 - all, 0.5 - none, all};
  }

  /** Averages over antithetic pairs, t and -t. */
  private Prediction average(double[][] factor, double kappa) {
    int size = overlaps.length;
    int pairs = Math.clamp((long) (EFFORT / Math.pow(size + 8, 3)), FEWEST_PAIRS, MOST_PAIRS);
    NormalizedGaussian sampler =
        NormalizedGaussian.of(new XoRoShiRo128PlusPlus(0x9e3779b97f4a7c15L, 0x6a09e667f3bcc909L));
    double[] normals = new double[size];
    double[] t = new double[size];
    double sum = 0;
    double squares = 0;
    for (int pair = 0; pair < pairs; pair++) {
      for (int i = 0; i < size; i++) {
        normals[i] = sampler.sample();
        t[i] = 0;
        for (int j = 0; j <= i; j++) {
          t[i] += factor[i][j] * normals[j];
        }
      }
      double cost = (cost(t, 1, kappa) + cost(t, -1, kappa)) / 2;
      sum += cost;
      squares += cost * cost;
    }
    double mean = sum / pairs;
    double error = Math.sqrt(Math.max(0, squares / pairs - mean * mean) / (pairs - 1));
    return new Prediction(size / mean, size * error / (mean * mean), size / mean);
  }

  /**
   * k + kappa sum(l), by principal pivoting: greedy at first, then Murty's rule, which must end.
   */
  private double cost(double[] t, int sign, double kappa) {
    int size = t.length;
    for (int i = 0; i < size; i++) {
      System.arraycopy(overlaps[i], 0, tableau[i], 0, size);
      tableau[i][size] = sign * t[i] - kappa;
      active[i] = false;
    }
    for (int pivots = 0; ; pivots++) {
      int worst = -1;
      double violation = 1e-11;
      double cost = 0;
      for (int i = 0; i < size; i++) {
        double value = active[i] ? -tableau[i][size] : tableau[i][size];
        cost += active[i] ? 1 + kappa * value : 0;
        if (-value > violation && (worst < 0 || pivots < 4 * size)) {
          violation = -value;
          worst = i;
        }
      }
      if (worst < 0) {
        return cost;
      }
      sweep(worst);
    }
  }

  private void sweep(int k) {
    double[] pivotRow = tableau[k];
    double inverse = 1 / pivotRow[k];
    double scale = active[k] ? -inverse : inverse;
    for (int i = 0; i < tableau.length; i++) {
      double[] row = tableau[i];
      double entry = row[k];
      if (i != k) {
        double factor = entry * inverse;
        for (int j = 0; j < row.length; j++) {
          row[j] -= factor * pivotRow[j];
        }
        row[k] = scale * entry;
      }
    }
    for (int j = 0; j < pivotRow.length; j++) {
      pivotRow[j] *= scale;
    }
    pivotRow[k] = -inverse;
    active[k] = !active[k];
  }
}
