package percap.internal.sampling;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler.NormalizedGaussian;
import percap.internal.search.ThresholdCost;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;

/**
 * Samples weight vectors with the density exp(-beta errors), by exact Hamiltonian Monte Carlo.
 *
 * <p>A ball rolls along great circles of the unit sphere. At a wall it pays beta for each error out
 * of its motion across the wall, or is reflected if it cannot. Nothing is rejected and there is no
 * step size. Positions and velocities are extended vectors, so a hit costs O(N + p).
 */
public final class Billiard {
  /** The next hit is looked for within so many mean free paths at a time. */
  private static final double SIGHT = 3;

  /** The most steps in which walls come in from one node to the next, for each input. */
  private static final int PUSHES = 40;

  /** The hits between repairs, for each input. */
  private static final int REPAIR_HITS = 12;

  private static final int HITS_PER_STEP = 1 << 12;

  private final Walls walls;
  private final UniformRandomProvider random;
  private final NormalizedGaussian normal;
  private final SearchMonitor monitor;
  private final double[] position;
  private final double[] heading;
  private final double[] levels;

  /** +1 for each wall that the ball is inside of, and -1 for the others. */
  private final double[] sides;

  private final double[] move = new double[5];
  private double beta = Double.POSITIVE_INFINITY;
  private double setback;
  private int errors;

  /** In radians for each unit of time. */
  private double speed;

  /** The tangent of half of the recent angle between hits. */
  private double freePath = 1;

  private double flightTime;
  private long hits;
  private double impulse;
  private long hitsAtRepair;

  /** The time spent with 0, 1, ... errors. */
  private final double[] times;

  /**
   * Means over time.
   *
   * @param pressure the growth of the log volume as the walls recede
   * @param shares of the time spent with 0, 1, ... errors
   */
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares it.
  public record Means(double pressure, double[] shares) {
    public double errors() {
      return IntStream.range(0, shares.length).mapToDouble(errors -> errors * shares[errors]).sum();
    }
  }

  /** Starts at zero temperature in this direction, or in a random one if it is empty. */
  public Billiard(
      Walls walls, double[] start, UniformRandomProvider random, SearchMonitor monitor) {
    this.walls = walls;
    this.random = random;
    this.monitor = monitor;
    normal = NormalizedGaussian.of(random);
    position = walls.unit(start.length > 0 ? start : normal.samples(walls.dimension).toArray());
    walls.extend(position);
    heading = new double[position.length];
    levels = new double[position.length];
    sides = new double[position.length];
    times = new double[walls.mostErrors() + 1];
    Arrays.fill(sides, 1);
    place(0);
    errors = walls.certainErrors;
    for (int wall = walls.first; wall < walls.last && start.length == 0; wall++) {
      if (position[wall] <= levels[wall]) {
        sides[wall] = -1;
        errors += walls.multiplicity(wall);
      }
    }
    flightTime = longestFlight();
  }

  /**
   * Moves the patterns' walls to this angle behind their own places, with the ball inside. Walls
   * that come in push it along. Out of a thin wedge that would take too long, so in the end it is
   * drawn towards {@code centre}, an extended unit vector well inside.
   */
  void moveWalls(double angle, double[] centre) {
    for (int round = 1; setback > angle && round <= PUSHES * walls.dimension; round++) {
      // A difference of sines is less than that of their angles.
      place(Math.max(angle, setback - 0.9 * Math.max(0, clearance())));
      roll(Math.min(1, 8 * freePath * random.nextDouble()), hits + hitsPerFlight(walls.dimension));
      if (round % walls.dimension == 0) {
        refresh();
      }
    }
    boolean late = setback > angle;
    place(angle);
    for (double pull = 1e-3; late && clearance() <= 0 && pull < 1e18; pull *= 1.2) {
      DOUBLES.addScaled(pull, centre, position, walls.dimension);
      walls.normalise(position);
      walls.extend(position);
    }
  }

  private double clearance() {
    double clearance = Double.POSITIVE_INFINITY;
    for (int wall = walls.first; wall < walls.last; wall++) {
      clearance = Math.min(clearance, position[wall] - Math.max(-1, levels[wall]));
    }
    return clearance;
  }

  private void place(double angle) {
    setback = angle;
    walls.levels(angle, levels);
  }

  /**
   * Sets a finite beta, and a length of flights that follows from it alone. One that was fitted to
   * recent hits would be short while the ball is caught between walls, which biases the means.
   */
  public void setBeta(double beta) {
    this.beta = beta;
    // Each great circle meets each wall at most twice, and cooling presses the ball to the walls.
    double hitRate =
        (walls.last - walls.first) * Math.sqrt((walls.dimension - 1) * (1 + beta / 3)) / Math.PI;
    flightTime = Math.min(longestFlight(), hitsPerFlight(walls.dimension) / hitRate);
  }

  /** The weight vector, followed by zeros up to a padded length. */
  public double[] weights() {
    return Arrays.copyOf(position, walls.first);
  }

  public long hits() {
    return hits;
  }

  /** Finding a solution, and then so many flights. */
  public static CostEstimate cost(int patterns, int dimension, double kappa, double flights) {
    double nanos = flights * hitsPerFlight(dimension) * (60 + 0.3 * (patterns + dimension));
    CostEstimate solver = ThresholdCost.of(patterns, 1, 1, dimension, false, kappa);
    return new CostEstimate(
        solver.bytes() + (long) Walls.bytes(patterns, dimension), solver.seconds() + nanos / 1e9);
  }

  /** The hits that a flight should have. Fewer leave it creeping along narrow regions. */
  public static int hitsPerFlight(int dimension) {
    return Math.max(32, 8 * dimension);
  }

  /**
   * At zero temperature: flies without measuring, and fits the flights' length to the present
   * walls.
   */
  public void settle(int flights) {
    int wanted = hitsPerFlight(walls.dimension);
    for (int flight = 0; flight < flights; flight++) {
      long before = hits;
      double flown = fly(nextDuration(), before + 2L * wanted);
      flightTime = Math.min(longestFlight(), flown * wanted / Math.max(hits - before, wanted / 4));
    }
  }

  /** Flies for times that the path does not affect, so that the means have no bias. */
  public Means measure(int flights) {
    impulse = 0;
    Arrays.fill(times, 0);
    double time = 0;
    for (int flight = 0; flight < flights; flight++) {
      time += fly(nextDuration(), Long.MAX_VALUE);
    }
    double total = time;
    return new Means(impulse / time, Arrays.stream(times).map(spent -> spent / total).toArray());
  }

  /** A fixed time could be a whole number of turns, which leave the ball as near to each wall. */
  private double nextDuration() {
    return flightTime * (0.5 + random.nextDouble());
  }

  /** Four times round, at the usual speed. Where walls are so scarce, more would add little. */
  private double longestFlight() {
    return 8 * Math.PI / Math.sqrt(walls.dimension - 1);
  }

  /** Takes a fresh velocity, and rolls until the time is up or hits reach a limit. */
  private double fly(double duration, long limit) {
    refresh();
    double time = 0;
    while (time < (1 - 1e-12) * duration && hits < limit) {
      double speedBefore = speed;
      int errorsBefore = errors;
      double spent = roll(Math.min(Math.PI / 2, speed * (duration - time)), limit) / speedBefore;
      times[errorsBefore] += spent;
      time += spent;
    }
    return time;
  }

  private void refresh() {
    monitor.step();
    int dimension = walls.dimension;
    for (int j = 0; j < dimension; j++) {
      heading[j] = normal.sample();
    }
    double squaredSpeed = repair();
    // Between hard walls any speed gives the same path, and a fixed one steadies the pressure.
    boolean hard = beta == Double.POSITIVE_INFINITY;
    speed = Math.sqrt(hard ? dimension - 1 : squaredSpeed);
  }

  /**
   * Makes the position and the heading orthonormal, and works out their products anew. Their
   * rounding errors grow by a factor at each hit, so a long flight needs this on its way too.
   * Returns the squared length that the heading had along the sphere.
   */
  private double repair() {
    int dimension = walls.dimension;
    hitsAtRepair = hits;
    walls.normalise(position);
    walls.extend(position);
    DOUBLES.addScaled(-DOUBLES.dot(heading, position, dimension), position, heading, dimension);
    double squaredLength = DOUBLES.dot(heading, heading, dimension);
    walls.normalise(heading);
    walls.extend(heading);
    return squaredLength;
  }

  /** Rolls through an angle, or until the ball passes a wall. Returns the angle rolled. */
  private double roll(double angle, long limit) {
    // Angles are held as u = tan(angle / 2), which makes every step rational.
    double left = Math.tan(angle / 2);
    double free = 0;
    for (int errorsBefore = errors; left > 0 && errors == errorsBefore && hits < limit; ) {
      double u = Math.min(left, SIGHT * freePath + free);
      int hit = -1;
      for (int wall = near(walls.first, u); wall < walls.end; wall = near(wall + 1, u)) {
        double crossing = crossing(wall);
        if (crossing < u) {
          u = crossing;
          hit = wall;
        }
      }
      advance(u, hit);
      left = (left - u) / (1 + left * u);
      free += u;
      if (hit >= 0) {
        freePath += (free + Double.MIN_NORMAL - freePath) / 16;
        free = 0;
      }
      if (hits - hitsAtRepair >= (long) walls.dimension * REPAIR_HITS) {
        repair();
      }
    }
    return left > 0 ? angle - 2 * Math.atan(left) : angle;
  }

  private int near(int from, double u) {
    return DOUBLES.firstNear(position, heading, levels, sides, from, walls.end, u);
  }

  /**
   * The first root of gap + 2 slope u - bend u^2, which is (1 + u^2) times the ball's clearance.
   */
  private double crossing(int wall) {
    double side = sides[wall];
    double gap = Math.max(0, side * (position[wall] - levels[wall]));
    double slope = side * heading[wall];
    double bend = side * (position[wall] + levels[wall]);
    double root = Math.sqrt(slope * slope + bend * gap);
    if (slope < 0) {
      return gap / (root - slope);
    }
    return bend > 0 ? (root + slope) / bend : Double.NaN;
  }

  /** Moves along the great circle, and then meets a wall unless its number is negative. */
  private void advance(double u, int wall) {
    double inverse = 1 / (1 + u * u);
    double cos = (1 - u * u) * inverse;
    double sin = 2 * u * inverse;
    double field = 0;
    double kick = 0;
    double speedBefore = speed;
    if (wall >= 0) {
      field = cos * position[wall] + sin * heading[wall];
      double perTangent = 1 / Math.sqrt(Math.max(1e-300, 1 - field * field));
      double across = (cos * heading[wall] - sin * position[wall]) * perTangent;
      kick = (meet(wall, Math.min(1, Math.abs(across))) * sides[wall] - across) * perTangent;
    }
    double scale = speedBefore / speed;
    move[0] = cos;
    move[1] = sin;
    move[2] = scale * (-sin - kick * field * cos);
    move[3] = scale * (cos - kick * field * sin);
    move[4] = scale * kick;
    DOUBLES.turn(move, position, heading, wall >= 0 ? walls.normal(wall) : levels);
  }

  /** Takes the share of the speed that leads into a wall, and returns that which leads away. */
  private double meet(int wall, double across) {
    if (++hits % HITS_PER_STEP == 0) {
      monitor.step();
    }
    if (wall == walls.last) {
      return across;
    }
    int added = (int) (sides[wall] * walls.multiplicity(wall));
    double toll = 2 * beta * added / (speed * speed);
    if (across * across <= toll) {
      impulse += 2 * speed * across;
      return across;
    }
    sides[wall] = -sides[wall];
    errors += added;
    speed *= Math.sqrt(1 - toll);
    return Math.sqrt(across * across - toll);
  }
}
