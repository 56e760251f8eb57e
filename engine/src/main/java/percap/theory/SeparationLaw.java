package percap.theory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import percap.internal.numerics.Polynomial;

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

  /** A question about the law that is past one of its limits, which the message states. */
  public static final class TooLong extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private TooLong(String message) {
      super(message);
    }
  }

  /**
   * The most intrinsic volumes of incomplete tuples that one question may take. In large tuples
   * each is an integral, and so many take some seconds.
   */
  private static final int MOST_VOLUMES = 250_000;

  private static final int LARGEST_THRESHOLD = 1_000_000_000;

  /** Within a large tuple, the counts at which the law starts and ends are found to this many. */
  private static final int COARSE = 64;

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

  /**
   * The probability for each count of patterns from {@code first} to {@code last}, inclusive.
   *
   * @throws TooLong if the counts run through too much of a large tuple
   */
  public double[] probabilities(int first, int last) {
    double[] probabilities = new double[last - first + 1];
    if (first / size < mostTuples()) {
      Product product = new Product(Math.min(last / size, mostTuples()));
      product.requireAffordable(first, last);
      for (int p = first; p <= last && p / size < mostTuples(); p++) {
        probabilities[p - first] = product.advanceTo(p);
      }
    }
    return probabilities;
  }

  /**
   * Counts the threshold in groups of so many patterns.
   *
   * @throws TooLong if it scatters over too much of a large tuple, or lies past 10^9 patterns
   */
  public Moments threshold(int group) {
    Product product = new Product(mostTuples());
    product.skipCertainTuples();
    long start = (long) size * product.tuples;
    if (start > LARGEST_THRESHOLD) {
      throw new TooLong(
          "the threshold lies past the limit of %d patterns".formatted(LARGEST_THRESHOLD));
    }
    int first = lastWhere((int) start, p -> product.at(p).staysBelow(dimension - 1));
    int last = lastWhere((int) start, p -> probability(product.at(p)) > NEGLIGIBLE) + COARSE;
    product.requireAffordable(first, last);

    // Moments about a count that is certain to be stored lose no digits to cancellation.
    int certain = first / group;
    double mean = 0;
    double square = 0;
    int median = certain;
    double survival = 1;
    for (int k = 0; survival > NEGLIGIBLE; k++) {
      mean += survival;
      square += (2.0 * k + 1) * survival;
      median += survival > 0.5 + TIE ? 1 : 0;
      survival = product.advanceTo(group * (certain + k + 1));
    }
    return new Moments(certain + mean, square - mean * mean, median);
  }

  /** Roughly the last count, within two tuples from the start, of which something holds. */
  private int lastWhere(int start, IntPredicate holds) {
    int low = start;
    for (int high = start + 2 * size; high - low > COARSE; ) {
      int middle = (low + high) >>> 1;
      if (holds.test(middle)) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Tuples are no easier than single patterns, of which so many have no chance worth a double. */
  private int mostTuples() {
    return 3 * dimension + 1000;
  }

  private double probability(Polynomial product) {
    return Math.min(1, 2 * product.alternateSum(dimension - 1));
  }

  /** The product of the polynomials of the first so many tuples. It only moves forward. */
  private final class Product {
    private final int[] kindOf;
    private final Map<List<Integer>, Polynomial> cones = new HashMap<>();
    private int tuples;
    private Polynomial whole = Polynomial.ONE;

    /** The alternate sums of {@link #whole} that an incomplete tuple's volumes are weighed by. */
    private double[] sums = {};

    Product(int lastTuple) {
      kindOf = order.apply(lastTuple + 1);
    }

    /** Takes in tuples for as long as they are certain to be separable. */
    void skipCertainTuples() {
      for (int step = Integer.highestOneBit(mostTuples()); step > 0; step /= 2) {
        if (tuples + step <= mostTuples()) {
          Polynomial longer = upTo(tuples + step);
          if (longer.staysBelow(dimension - 1)) {
            whole = longer;
            tuples += step;
          }
        }
      }
    }

    /** The probability for a count of patterns, which is not below any that was advanced to. */
    double advanceTo(int patterns) {
      if (patterns / size > tuples) {
        whole = upTo(patterns / size);
        tuples = patterns / size;
        sums = new double[0];
      }
      if (patterns % size == 0) {
        return patterns == 0 ? 1 : probability(whole);
      }
      Polynomial rest = cone(kindOf[tuples], patterns % size);
      if (sums.length <= rest.degree()) {
        sums = whole.alternateSums(dimension - 1, 2 * rest.degree() + 1);
      }
      return Math.min(1, 2 * rest.dot(sums));
    }

    /** The polynomial of a count of patterns, without moving there. */
    Polynomial at(int patterns) {
      Polynomial complete = upTo(patterns / size);
      return patterns % size == 0
          ? complete
          : complete.times(cone(kindOf[patterns / size], patterns % size), dimension);
    }

    void requireAffordable(int first, int last) {
      int incomplete = Math.min(size - 1, last - first);
      if (incomplete < COARSE) {
        return;
      }
      long volumes = (long) incomplete * cone(kindOf[0], Math.min(size, last)).length();
      if (volumes > MOST_VOLUMES) {
        throw new TooLong(
            "it takes about %d intrinsic volumes of incomplete tuples, and the limit is %d"
                .formatted(volumes, MOST_VOLUMES));
      }
    }

    private Polynomial upTo(int end) {
      Map<Integer, Integer> tally = new TreeMap<>();
      for (int tuple = tuples; tuple < end; tuple++) {
        tally.merge(kindOf[tuple], 1, Integer::sum);
      }
      // Factors of like length are multiplied first, so many kinds cost little more than one.
      Deque<Polynomial> factors = new ArrayDeque<>();
      tally.forEach((kind, count) -> factors.add(cone(kind, size).power(count, dimension)));
      while (factors.size() > 1) {
        factors.add(factors.remove().times(factors.remove(), dimension));
      }
      return factors.isEmpty() ? whole : whole.times(factors.remove(), dimension);
    }

    private Polynomial cone(int kind, int members) {
      return cones.computeIfAbsent(
          List.of(kind, members), _ -> new Polynomial(0, kinds.get(kind).volumes(members)));
    }
  }
}
