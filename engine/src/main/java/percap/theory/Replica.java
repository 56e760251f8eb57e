package percap.theory;

import java.util.Optional;
import percap.internal.numerics.Roots;
import percap.internal.replica.Energy;
import percap.internal.replica.PairCapacity;
import percap.internal.replica.Spins;

/**
 * The replica-symmetric saddle point for a mixture of kinds of pair, or for single patterns.
 * Immutable. Loads are per input, in the unit for which it was made.
 */
public final class Replica {
  /**
   * The typical solutions at one load.
   *
   * @param overlap q, the cosine between two of them
   * @param entropy per input: the logarithm of their share of the sphere, or of their number
   */
  public record Saddle(double overlap, double entropy) {}

  /**
   * Three loads for binary weights. All are 0 where patterns contradict each other.
   *
   * @param zeroEntropy where the solutions run out: the capacity (Krauth and Mézard 1989)
   * @param overlap q at that load; NaN if it is 0
   * @param replicaSymmetric where q reaches 1, which overestimates the capacity
   * @param stability where replica symmetry becomes unstable (de Almeida and Thouless)
   */
  public record BinaryCapacity(
      double zeroEntropy, double overlap, double replicaSymmetric, double stability) {}

  /** Nearer to the capacity than this share of it, the asymptotic law beats the quadrature. */
  private static final double NEAREST = 1e-9;

  /** Limits on the logarithms of q/(1 - q) and of the conjugate overlap; noise reigns beyond. */
  private static final double MOST_ODDS = 30;

  private static final double MOST_CONJUGATE = 27;

  /** A binary entropy is 0 within this, and within the rounding of the two terms that cancel. */
  private static final double NO_ENTROPY = 1e-10;

  private static final double ROUNDING = 1e-14;

  /** Where the saddle point lies at one value of its parameter, which makes the load explicit. */
  private record State(double load, double overlap, double odds, Energy energy) {}

  private final double[] overlaps;
  private final double[] shares;

  /** Pairs in one unit of load. */
  private final double pairs;

  private Replica(double[] overlaps, double[] shares, double pairs) {
    this.overlaps = overlaps;
    this.shares = shares;
    this.pairs = pairs;
  }

  /** Independent patterns. Each constrains the weights as a pair of equal ones does. */
  public static Replica independent() {
    return new Replica(new double[] {1}, new double[] {1}, 1);
  }

  /** Kinds of pair with these overlaps after folding, and shares that sum to 1; counts pairs. */
  public static Replica ofPairs(double[] overlaps, double[] shares) {
    if (overlaps.length != shares.length) {
      throw new IllegalArgumentException(
          "there are " + overlaps.length + " overlaps and " + shares.length + " shares");
    }
    double total = 0;
    for (int kind = 0; kind < overlaps.length; kind++) {
      if (!(Math.abs(overlaps[kind]) <= 1 && shares[kind] >= 0)) {
        throw new IllegalArgumentException(
            "the overlap %s has the share %s; overlaps must be from -1 to 1, and shares at least 0"
                .formatted(overlaps[kind], shares[kind]));
      }
      total += shares[kind];
    }
    if (Math.abs(total - 1) > 1e-9) {
      throw new IllegalArgumentException("the shares sum to " + total + ", not to 1");
    }
    return new Replica(overlaps.clone(), shares.clone(), 1);
  }

  /** Pairs with this overlap; counts pairs. */
  public static Replica ofPairs(double overlap) {
    return ofPairs(new double[] {overlap}, new double[] {1});
  }

  /** The same pairs, with loads that count their patterns. */
  public Replica countingPatterns() {
    return new Replica(overlaps, shares, 0.5);
  }

  /** For weights on the sphere; empty at and above the capacity. */
  public Optional<Saddle> spherical(double load, double kappa) {
    check("load", load);
    double capacity = capacity(kappa);
    // The capacity is known only to rounding.
    if (load >= capacity * (1 - 1e-15)) {
      return Optional.empty();
    }
    if (load == 0) {
      return Optional.of(new Saddle(0, 0));
    }
    double solved = Math.min(load, capacity * (1 - NEAREST));
    State state = sphericalState(solved, capacity, kappa);
    double entropy = (state.odds - Math.log1p(state.odds)) / 2 + solved * state.energy.log();
    if (solved == load) {
      return Optional.of(new Saddle(state.overlap, entropy));
    }
    // 1 - q falls in proportion to the gap, and the entropy's slope is -1 / (2 (1 - q) capacity).
    double closing = (capacity - load) / (capacity - solved);
    return Optional.of(
        new Saddle(
            1 - closing / (1 + state.odds),
            entropy + NEAREST * state.odds / 2 * Math.log(closing)));
  }

  /** For weights of +-1; empty at and above the load of zero entropy. */
  public Optional<Saddle> binary(double load, double kappa) {
    check("load", load);
    double limit = 2 / Math.PI * capacity(kappa);
    if (load >= limit) {
      return Optional.empty();
    }
    if (load == 0) {
      return Optional.of(new Saddle(0, Math.log(2)));
    }
    Binary found =
        Roots.bySecant(
            log -> binaryState(log, kappa),
            at -> miss(at.state.load, load, limit),
            logit(load, limit),
            MOST_CONJUGATE);
    double entropy = found.entropy(load);
    return entropy > NO_ENTROPY + ROUNDING * found.spins.entropy()
        ? Optional.of(new Saddle(found.state.overlap, entropy))
        : Optional.empty();
  }

  /** The capacity with weights of +-1, and the two loads above it that the theory also marks. */
  public BinaryCapacity binaryCapacity(double kappa) {
    double capacity = capacity(kappa);
    if (capacity == 0) {
      return new BinaryCapacity(0, Double.NaN, 0, 0);
    }
    double limit = 2 / Math.PI * capacity;
    // The smaller the capacity, the nearer to 1 is q at both roots.
    double start = 2 * Math.log1p(1 / (pairs * capacity));
    Binary empty =
        Roots.bySecant(
            log -> binaryState(log, kappa),
            at -> -at.entropy(at.state.load) / at.spins.freedom(),
            start,
            MOST_CONJUGATE);
    Binary unstable =
        Roots.bySecant(
            log -> binaryState(log, kappa),
            at -> 2 * Math.log(at.instability()),
            start + 1,
            MOST_CONJUGATE);
    return new BinaryCapacity(empty.root(limit), empty.state.overlap, limit, unstable.root(limit));
  }

  /**
   * q / (1 - q) for spherical weights, which keeps its accuracy where q rounds to 1. It is infinite
   * at and above the capacity.
   */
  public double odds(double load, double kappa) {
    check("load", load);
    double capacity = capacity(kappa);
    if (load >= capacity) {
      return Double.POSITIVE_INFINITY;
    }
    if (load == 0) {
      return 0;
    }
    double solved = Math.min(load, capacity * (1 - NEAREST));
    return sphericalState(solved, capacity, kappa).odds * (capacity - solved) / (capacity - load);
  }

  /** A state of binary weights, whose parameter is the logarithm of the conjugate overlap. */
  private record Binary(double parameter, State state, Spins spins) {
    /** The load of a root that was sought. One beyond reach lies within 2e-12 of the limit. */
    double root(double limit) {
      return parameter < MOST_CONJUGATE ? Math.min(limit, state.load) : limit;
    }

    double entropy(double load) {
      return spins.entropy() + load * state.energy.log();
    }

    /** Replica symmetry is stable while this is below 1. */
    double instability() {
      return state.load
          * state.energy.curvature()
          * spins.response()
          / (spins.freedom() * spins.freedom());
    }
  }

  private State sphericalState(double load, double capacity, double kappa) {
    return Roots.bySecant(
        log -> {
          double odds = Math.exp(log);
          Energy energy = energy(odds, kappa);
          return new State(odds / energy.slope(), odds / (1 + odds), odds, energy);
        },
        at -> miss(at.load, load, capacity),
        logit(load, capacity),
        MOST_ODDS);
  }

  private Binary binaryState(double logConjugate, double kappa) {
    double conjugate = Math.exp(logConjugate);
    Spins spins = Spins.of(conjugate);
    double odds = spins.overlap() / spins.freedom();
    Energy energy = energy(odds, kappa);
    double load = conjugate * spins.freedom() / energy.slope();
    return new Binary(logConjugate, new State(load, odds / (1 + odds), odds, energy), spins);
  }

  /** For one unit of load. */
  private Energy energy(double odds, double kappa) {
    Energy sum = Energy.ZERO;
    for (int kind = 0; kind < overlaps.length; kind++) {
      if (shares[kind] > 0) {
        sum = sum.plus(pairs * shares[kind], Energy.of(overlaps[kind], odds, kappa));
      }
    }
    return sum;
  }

  /** For spherical weights. */
  private double capacity(double kappa) {
    check("kappa", kappa);
    return PairCapacity.of(overlaps, shares, kappa) / (2 * pairs);
  }

  /**
   * How far a load is from the one wanted, on a scale that is nearly linear in the logarithm of the
   * saddle point's parameter, both at small loads and near the limit. It is 0 within rounding.
   */
  private static double miss(double load, double wanted, double limit) {
    if (Math.abs(load - wanted) <= 4e-15 * wanted) {
      return 0;
    }
    return load < limit ? logit(load, limit) - logit(wanted, limit) : Double.POSITIVE_INFINITY;
  }

  private static double logit(double load, double limit) {
    return Math.log(load / (limit - load));
  }

  private static void check(String name, double value) {
    if (!(value >= 0 && Double.isFinite(value))) {
      throw new IllegalArgumentException(
          name + " is " + value + "; it must be finite and at least 0");
    }
  }
}
