package percap.solver;

import static percap.kernel.DoubleKernels.RANK;
import static percap.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import percap.kernel.Kernels;
import percap.parallel.Split;

/**
 * The part of the Gram matrix H that belongs to a small working set of patterns, <i>swept</i> on
 * the active set A: T(A, A) = -H(A, A)^-1, T(A, I) = H(A, A)^-1 H(A, I), and T(I, I) is the Schur
 * complement. Moving one pattern into or out of A is a rank-one change of T, whatever the size of
 * A.
 *
 * <p>On it runs Dantzig's active-set method for least squares with multipliers l >= 0. Active
 * patterns outside the working set keep their status, whatever the sign of their multipliers.
 */
final class Tableau {
  /** Gradients below this share of the residual's length times a pattern's are rounding noise. */
  private static final double GRADIENT_NOISE = 1e-11;

  /** The squared residual is known to this share of its largest value. */
  private static final double RESIDUAL_NOISE = 1e-13;

  /** A pattern with less of its squared length outside the active span depends on that span. */
  private static final double DEPENDENCE = 1e-13;

  /** Multipliers, which sum to about 1, count as negative below this. */
  static final double NEGATIVE = -1e-14;

  private final double length;
  private int size;
  private int actives;
  private int pivots;

  /** The lower triangle of T, a row for each slot. */
  private double[][] rows = new double[0][];

  private boolean[] active = new boolean[0];
  private boolean[] activeAtFirst = new boolean[0];

  /** For an inactive slot the gradient, and for an active one how far l falls below held. */
  private double[] values = new double[0];

  /** Infinite for an inactive slot, and 0 for an active one. Adding it spares a branch. */
  private double[] veils = new double[0];

  private double[] held = new double[0];
  private double[] column = new double[0];
  private double residual;

  /** T is the rows, plus the outer products of these pairs. They are added when there are four. */
  private double[][] lefts = new double[RANK][0];

  private double[][] rights = new double[RANK][0];
  private int pending;

  /** {@code length} is that of a typical pattern. */
  Tableau(double length) {
    this.length = length;
  }

  int size() {
    return size;
  }

  int pivots() {
    return pivots;
  }

  boolean isActive(int slot) {
    return active[slot];
  }

  /** How a slot's multiplier changes from the {@code multiplier} that was loaded for it. */
  double change(int slot, double multiplier) {
    return active[slot] ? (held[slot] - multiplier) - values[slot] : -multiplier;
  }

  double gradient(int slot) {
    return active[slot] ? 0 : values[slot];
  }

  /**
   * Appends slots.
   *
   * @param fresh for each, its row of the lower triangle as it would be before any pivot; taken
   *     over
   */
  void append(double[][] fresh, boolean areActive) {
    bringUpToDate(fresh);
    int grown = size + fresh.length;
    rows = Arrays.copyOf(rows, Kernels.padded(grown));
    Arrays.fill(rows, grown, rows.length, new double[rows.length]);
    System.arraycopy(fresh, 0, rows, size, fresh.length);
    active = Arrays.copyOf(active, grown);
    activeAtFirst = Arrays.copyOf(activeAtFirst, grown);
    Arrays.fill(active, size, grown, areActive);
    Arrays.fill(activeAtFirst, size, grown, areActive);
    veils = Arrays.copyOf(veils, grown);
    Arrays.fill(veils, size, grown, veil(areActive));
    actives += areActive ? fresh.length : 0;
    column = Kernels.doubles(grown);
    lefts = new double[RANK][column.length];
    rights = new double[RANK][column.length];
    size = grown;
  }

  /**
   * Sets the right-hand side.
   *
   * @param target the residual vector's row, as if it were to be appended; taken over
   * @param multipliers each slot's; 0 for the inactive ones; taken over
   */
  void load(double[] target, double[] multipliers) {
    bringUpToDate(new double[][] {target});
    residual = target[size];
    values = target;
    held = multipliers;
  }

  /** Applies all pivots so far to new rows. */
  private void bringUpToDate(double[][] fresh) {
    flush();
    int[] slots = new int[size];
    int count = 0;
    for (int slot = 0; slot < size; slot++) {
      slots[count] = slot;
      count += active[slot] == activeAtFirst[slot] ? 0 : 1;
    }
    int[] moved = Arrays.copyOf(slots, count);
    double[][] even = Arrays.copyOf(fresh, fresh.length + fresh.length % 2);
    Arrays.fill(even, fresh.length, even.length, Kernels.doubles(size));
    double[][] factors = new double[RANK * Math.ceilDiv(count, RANK)][even.length];
    double work = (double) fresh.length * count;
    Split.over(
        even.length,
        Kernels.PAD,
        0.05 * work * size,
        (from, to) -> {
          for (int r = from; r < to; r++) {
            for (int m = 0; m < moved.length; m++) {
              factors[m][r] = active[moved[m]] ? -even[r][moved[m]] : even[r][moved[m]];
              even[r][moved[m]] = 0;
            }
          }
          double[][] gathered = new double[RANK][Kernels.padded(size)];
          for (int first = 0; first < moved.length; first += RANK) {
            for (int m = first; m < Math.min(moved.length, first + RANK); m++) {
              gather(moved[m], gathered[m - first]);
            }
            double[][] four = Arrays.copyOfRange(factors, first, first + RANK);
            DOUBLES.addOuters(four, gathered, even, from, to, size, size);
          }
        });
    Split.over(
        fresh.length,
        1,
        0.5 * work * fresh.length,
        (from, to) -> {
          for (int r = from; r < to; r++) {
            for (int other = 0; other <= r; other++) {
              double sum = 0;
              for (int m = 0; m < moved.length; m++) {
                sum += factors[m][r] * fresh[other][moved[m]];
              }
              fresh[r][size + other] += sum;
            }
          }
        });
  }

  /**
   * Pivots until the working set is optimal, to rounding error, with the barred slots inactive.
   *
   * @param room how many more patterns can be active and still be independent
   */
  void optimise(boolean[] barred, int room) {
    int mostActive = actives + room;
    for (int slot = 0; slot < size; slot++) {
      if (barred[slot] && active[slot]) {
        pivot(slot);
      }
    }
    for (int slot = mostNegative(); slot >= 0; slot = mostNegative()) {
      pivot(slot);
    }
    double solved = RESIDUAL_NOISE * residual;
    double noise = GRADIENT_NOISE * length * Math.sqrt(Math.abs(residual));
    int limit = pivots + 20 * size;
    while (residual > solved && actives < mostActive && pivots < limit) {
      int entering = -1;
      double steepest = -noise;
      for (int slot = 0; slot < size; slot++) {
        if (Math.max(values[slot], -veils[slot]) < steepest && !barred[slot]) {
          steepest = values[slot];
          entering = slot;
        }
      }
      if (entering < 0 || !enter(entering)) {
        return;
      }
    }
  }

  /**
   * Raises a multiplier from 0 until its gradient vanishes. Patterns that block the way leave
   * before it enters, which avoids the tiny pivots of a nearly dependent active set.
   */
  private boolean enter(int entering) {
    while (true) {
      gather(entering, column);
      boolean independent = column[entering] > DEPENDENCE * length * length;
      double step = independent ? -values[entering] / column[entering] : Double.MAX_VALUE;
      int blocking = -1;
      for (int slot = 0; slot < size; slot++) {
        double multiplier = held[slot] - values[slot];
        if (multiplier + veils[slot] < step * column[slot] && column[slot] > -NEGATIVE) {
          step = multiplier / column[slot];
          blocking = slot;
        }
      }
      if (blocking < 0) {
        if (independent) {
          sweep(entering);
        }
        return independent;
      }
      pivot(blocking);
    }
  }

  /** The active slot with a negative multiplier whose removal raises the residual most, or -1. */
  private int mostNegative() {
    int worst = -1;
    double largest = 0;
    for (int slot = 0; slot < size; slot++) {
      double multiplier = held[slot] - values[slot];
      if (multiplier + veils[slot] < NEGATIVE) {
        double rise = Math.abs(multiplier * multiplier / diagonal(slot));
        if (rise > largest) {
          largest = rise;
          worst = slot;
        }
      }
    }
    return worst;
  }

  private static double veil(boolean active) {
    return active ? 0 : Double.POSITIVE_INFINITY;
  }

  /** Sweeps a slot into the active set, or out of it. */
  private void pivot(int slot) {
    gather(slot, column);
    sweep(slot);
  }

  /** The same, with its column gathered. */
  private void sweep(int slot) {
    double inverse = 1 / column[slot];
    double scale = active[slot] ? -inverse : inverse;
    double value = values[slot] - held[slot];
    held[slot] = 0;
    DOUBLES.addScaled(-value * inverse, column, values, size);
    double[] left = lefts[pending];
    for (int j = 0; j < size; j++) {
      left[j] = -inverse * column[j];
    }
    System.arraycopy(column, 0, rights[pending++], 0, size);
    // The slot's own row and column are written now, so nothing pending may touch them.
    for (int k = 0; k < pending; k++) {
      lefts[k][slot] = 0;
      rights[k][slot] = 0;
    }
    double[] row = rows[slot];
    for (int j = 0; j < slot; j++) {
      row[j] = scale * column[j];
    }
    for (int i = slot + 1; i < size; i++) {
      rows[i][slot] = scale * column[i];
    }
    rows[slot][slot] = -inverse;
    values[slot] = scale * value;
    residual -= value * value * inverse;
    active[slot] = !active[slot];
    veils[slot] = veil(active[slot]);
    actives += active[slot] ? 1 : -1;
    pivots++;
    if (pending == RANK) {
      flush();
    }
  }

  private void flush() {
    if (pending > 0) {
      for (int k = pending; k < RANK; k++) {
        Arrays.fill(lefts[k], 0);
      }
      Split.over(
          size + size % 2,
          Kernels.PAD,
          0.1 * size * size,
          (from, to) -> DOUBLES.addOuters(lefts, rights, rows, from, to, size, 1));
      pending = 0;
    }
  }

  private double diagonal(int slot) {
    double entry = rows[slot][slot];
    for (int k = 0; k < pending; k++) {
      entry += lefts[k][slot] * rights[k][slot];
    }
    return entry;
  }

  private void gather(int slot, double[] column) {
    System.arraycopy(rows[slot], 0, column, 0, slot + 1);
    for (int i = slot + 1; i < size; i++) {
      column[i] = rows[i][slot];
    }
    for (int k = 0; k < pending; k++) {
      DOUBLES.addScaled(lefts[k][slot], rights[k], column, size);
    }
  }
}
