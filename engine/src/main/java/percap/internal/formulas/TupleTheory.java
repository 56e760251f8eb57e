package percap.internal.formulas;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.numbers.combinatorics.LogBinomialCoefficient;
import percap.internal.numerics.Normal;
import percap.internal.numerics.Orthant;
import percap.internal.numerics.Roots;
import percap.internal.replica.Gardner;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/**
 * Tuples of m patterns with one overlap R between any two. Capacities are in patterns per input.
 *
 * <p>The general law of {@link MatrixTheory} is summed here over the number k of active
 * constraints. The chance of each k is a product of two orthant probabilities: that k multipliers
 * are positive, and that the other m - k constraints hold.
 */
public final class TupleTheory {
  private static final double NEGLIGIBLE = Math.log(1e-18);

  private final int size;
  private final double overlap;
  private final double kappa;

  /** These do not depend on the size, so the cones of incomplete tuples share them. */
  private final Map<Integer, Double> logActives;

  private final Int2DoubleMap logInactives = new Int2DoubleOpenHashMap();

  private TupleTheory(int size, double overlap, double kappa, Map<Integer, Double> logActives) {
    this.logActives = logActives;
    this.size = size;
    this.overlap = overlap;
    this.kappa = kappa;
  }

  /** Whether the members of a tuple sum to 0: the overlap is -1/(m - 1), to rounding error. */
  public static boolean isContradictory(int size, double overlap) {
    return 1 + (size - 1) * overlap < 1e-12;
  }

  /** For overlaps from -1/(m - 1) to 1. The two ends are López 13. */
  public static Prediction capacity(int size, double overlap, double kappa) {
    if (isContradictory(size, overlap)) {
      return new Prediction(0, 0, kappa == 0 ? 2.0 * size / (2.0 * size - 1) : 0);
    }
    if (overlap == 1 || size == 1) {
      return Prediction.exact(size * Gardner.capacity(kappa));
    }
    return Prediction.exact(
        size / new TupleTheory(size, overlap, kappa, new HashMap<>()).costOfATuple());
  }

  /** The limit m -> infinity at fixed c = R m >= -1: López 19, and 20 with its sign mended. */
  public static Prediction largeCapacity(double c, double kappa) {
    if (c == -1) {
      return new Prediction(0, 0, kappa == 0 ? 1 : 0);
    }
    double shifted = kappa + Roots.ofIncreasing(r -> r + c * Normal.firstMoment(kappa + r));
    return Prediction.exact(1 / (Normal.below(shifted) + kappa * Normal.firstMoment(shifted)));
  }

  /** The cone of a tuple, for the exact law at finite N. */
  public static SeparationLaw.Cone cone(double overlap) {
    Map<Integer, Double> logActives = new ConcurrentHashMap<>();
    return members -> {
      if (overlap == 1 || members == 1) {
        return SeparationLaw.RAY.volumes(1);
      }
      TupleTheory theory = new TupleTheory(members, overlap, 0, logActives);
      int[] range = theory.likelyRange();
      double[] volumes = new double[range[1] + 1];
      for (int k = range[0]; k <= range[1]; k++) {
        volumes[k] = Math.exp(theory.logChance(k));
      }
      return volumes;
    };
  }

  /** E k + kappa E sum(l). */
  private double costOfATuple() {
    int[] range = likelyRange();
    double cost = 0;
    for (int k = Math.max(1, range[0]); k <= range[1]; k++) {
      double mu = mu(k);
      cost += k * Math.exp(logChance(k)) * (1 + kappa * mu / Math.sqrt(1 - overlap));
      if (kappa > 0) {
        double z = mu / Math.sqrt(1 - beta(k));
        cost += k * z * Math.exp(Normal.logDensity(z) + logActive(k - 1) + logInactive(k));
      }
    }
    return cost;
  }

  /** The least and the most k that matter: it climbs to the mode, then spreads out from there. */
  private int[] likelyRange() {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (logChance(middle) > logChance(middle + 1)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    double mass = Math.exp(logChance(low));
    while (low > 0 || high < size) {
      double below = low > 0 ? logChance(low - 1) : Double.NEGATIVE_INFINITY;
      double above = high < size ? logChance(high + 1) : Double.NEGATIVE_INFINITY;
      if (Math.max(below, above) < NEGLIGIBLE && mass > 1 - 1e-7) {
        break;
      }
      boolean down = low > 0 && !(above > below);
      mass += Math.exp(logChance(down ? --low : ++high));
    }
    if (!(Math.abs(mass - 1) < 1e-6)) {
      throw new ArithmeticException(
          "the theory of tuples lost its accuracy at size %d, overlap %s, kappa %s"
              .formatted(size, overlap, kappa));
    }
    return new int[] {low, high};
  }

  private double logChance(int k) {
    return logActive(k) + logInactive(k);
  }

  private double logActive(int k) {
    return logActives.computeIfAbsent(k, _ -> Orthant.log(k, mu(k), -beta(k)));
  }

  private double logInactive(int k) {
    return logInactives.computeIfAbsent(
        k, _ -> LogBinomialCoefficient.value(size, k) + Orthant.log(size - k, -mu(k), beta(k)));
  }

  private double beta(int k) {
    return overlap / (1 + (k - 1) * overlap);
  }

  private double mu(int k) {
    return kappa * Math.sqrt(1 - overlap) / (1 + (k - 1) * overlap);
  }
}
