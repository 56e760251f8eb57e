package percap.theory;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The probability that the first p patterns are separable at kappa = 0, for independent tuples in N
 * dimensions. It is exact for Gaussian tuples and for rigid ones rotated at random.
 *
 * <p>Give each tuple the polynomial whose coefficients are the intrinsic volumes of the cone that
 * it spans, and let c be the coefficients of their product. Then the conic kinematic formula gives
 * P = 2 (c[N-1] + c[N-3] + ...). For single patterns this is Cover's count.
 */
public final class SeparationLaw {
  /** One kind of tuple. */
  public interface Cone {
    /** The intrinsic volumes for its first so many members; none if those are never separable. */
    double[] volumes(int members);
  }

  /**
   * The law of the threshold, the first count of patterns that is not separable.
   *
   * @param median the least count that is separable with a probability of at most 1/2
   */
  public record Moments(double mean, double variance, int median) {}

  /** A single pattern. */
  public static final Cone RAY = _ -> new double[] {0.5, 0.5};

  private static final double TIE = 1e-12;
  private static final double NEGLIGIBLE = 1e-20;

  private final int dimension;
  private final int size;
  private final List<Cone> kinds;
  private final IntFunction<int[]> order;

  /**
   * Tuples of several kinds.
   *
   * @param size patterns in each tuple
   * @param order gives the kind of each of the first so many tuples
   */
  public SeparationLaw(int dimension, int size, List<Cone> kinds, IntFunction<int[]> order) {
    this.dimension = dimension;
    this.size = size;
    this.kinds = List.copyOf(kinds);
    this.order = order;
  }

  /** Tuples of one kind. */
  public SeparationLaw(int dimension, int size, Cone cone) {
    this(dimension, size, List.of(cone), int[]::new);
  }

  public double probability(int patterns) {
    return probabilities(patterns, patterns)[0];
  }

  /** The probability for each count of patterns from {@code first} to {@code last}, inclusive. */
  public double[] probabilities(int first, int last) {
    int[] kindOf = order.apply(last / size + 1);
    int[] tally = new int[kinds.size()];
    for (int tuple = 0; tuple < first / size; tuple++) {
      tally[kindOf[tuple]]++;
    }
    Polynomial[][] cones = new Polynomial[kinds.size()][size + 1];
    Polynomial whole = Polynomial.ONE;
    for (int kind = 0; kind < tally.length; kind++) {
      if (tally[kind] > 0) {
        whole = whole.times(cone(cones, kind, size).power(tally[kind], dimension), dimension);
      }
    }
    double[] probabilities = new double[last - first + 1];
    for (int p = first; p <= last; p++) {
      Polynomial product = whole;
      if (p % size > 0) {
        product = whole.times(cone(cones, kindOf[p / size], p % size), dimension);
      } else if (p > first) {
        whole = whole.times(cone(cones, kindOf[p / size - 1], size), dimension);
        product = whole;
      }
      probabilities[p - first] = p == 0 ? 1 : Math.min(1, 2 * product.alternateSum(dimension - 1));
    }
    return probabilities;
  }

  /** Counts the threshold in groups of so many patterns. */
  public Moments threshold(int group) {
    int certain = 0;
    for (int step = dimension; step > 0; step /= 2) {
      while (probability(group * (certain + step)) > 1 - TIE) {
        certain += step;
      }
    }
    int span = 16 + (int) Math.sqrt(certain);
    while (probability(group * (certain + span)) > NEGLIGIBLE) {
      span *= 2;
    }
    // Moments about a count that is all but certain to be stored lose no digits to cancellation.
    double[] curve = probabilities(group * certain, group * (certain + span));
    double[] survival = new double[span + 1];
    Arrays.setAll(survival, k -> curve[group * k]);
    double mean = 0;
    double square = 0;
    int median = certain;
    for (int k = 0; k <= span; k++) {
      mean += survival[k];
      square += (2 * k + 1) * survival[k];
      median += survival[k] > 0.5 + TIE ? 1 : 0;
    }
    return new Moments(certain + mean, square - mean * mean, median);
  }

  private Polynomial cone(Polynomial[][] cache, int kind, int members) {
    if (cache[kind][members] == null) {
      cache[kind][members] = new Polynomial(0, kinds.get(kind).volumes(members));
    }
    return cache[kind][members];
  }
}
