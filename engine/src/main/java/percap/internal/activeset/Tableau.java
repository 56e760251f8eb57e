package percap.internal.activeset;

import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import percap.internal.linear.BlockCholesky;
import percap.internal.linear.ProofScreen;
import percap.internal.work.Split;

/**
 * The part of the Gram matrix H that belongs to a small working set of patterns, <i>swept</i> on
 * the active set A: T(A, A) = -H(A, A)^-1, T(A, I) = H(A, A)^-1 H(A, I), and T(I, I) is the Schur
 * complement. Moving one pattern into or out of A is a rank-one change of T, whatever the size of
 * A.
 *
 * <p>On it runs Dantzig's active-set method for least squares with multipliers l >= 0. Active
 * patterns outside the working set keep their status, whatever the sign of their multipliers.
 */
public final class Tableau {
  /** Gradients below this share of the residual's length times a pattern's are rounding noise. */
  private static final double GRADIENT_NOISE = 1e-11;

  /** The squared residual is known to this share of its largest value. */
  private static final double RESIDUAL_NOISE = 1e-13;

  /** A pattern with less of its squared length outside the active span depends on that span. */
  private static final double DEPENDENCE = 1e-13;

  /** Pivots that share one pass over the tiles. */
  private static final int RANK = 16;

  private final double length;
  private int size;
  private int actives;
  private int pivots;

  /** The lower triangle of T, in tiles. Sixteen slots make a <i>block</i>. */
  private double[][][] tiles = new double[0][][];

  private boolean[] active = new boolean[0];
  private boolean[] activeAtFirst = new boolean[0];

  /** For an inactive slot the gradient, and for an active one how far l falls below held. */
  private double[] values = new double[0];

  /** Infinite for an inactive slot, and 0 for an active one. Adding it spares a branch. */
  private double[] veils = new double[0];

  private double[] held = new double[0];
  private double[] column = new double[0];
  private double[] scaled = new double[0];
  private double residual;

  /** A panel for each block. T is the tiles less lefts' rights, over the pending rows of those. */
  private double[][] lefts = new double[0][];

  private double[][] rights = new double[0][];
  private final double[] shares = new double[RANK];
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
   * Appends blocks. Slots past the first {@code count} are blank, and must always be barred.
   *
   * @param fresh for each block, its row of tiles as it would be before any pivot; taken over
   */
  void append(double[][][] fresh, int count, boolean areActive) {
    attach(fresh);
    int grown = PAD * tiles.length;
    active = Arrays.copyOf(active, grown);
    activeAtFirst = Arrays.copyOf(activeAtFirst, grown);
    Arrays.fill(active, size, size + count, areActive);
    Arrays.fill(activeAtFirst, size, size + count, areActive);
    veils = new double[grown];
    Arrays.setAll(veils, slot -> veil(active[slot]));
    actives += areActive ? count : 0;
    column = new double[grown];
    scaled = new double[grown];
    lefts = withPanels(lefts);
    rights = withPanels(rights);
    size = grown;
  }

  private double[][] withPanels(double[][] panels) {
    double[][] grown = Arrays.copyOf(panels, tiles.length);
    for (int block = panels.length; block < grown.length; block++) {
      grown[block] = new double[PAD * RANK];
    }
    return grown;
  }

  /**
   * Sets the right-hand side.
   *
   * @param target the residual vector's row, as if it were to be appended; taken over
   * @param multipliers each slot's; 0 for the inactive ones; taken over
   */
  void load(double[] target, double[] multipliers) {
    double[][] row = new double[tiles.length + 1][TILE];
    for (int block = 0; block < row.length; block++) {
      System.arraycopy(target, PAD * block, row[block], 0, PAD);
    }
    attach(new double[][][] {row});
    for (int block = 0; block < row.length; block++) {
      read(size, block, target, PAD * block);
    }
    tiles = Arrays.copyOf(tiles, row.length - 1);
    residual = target[size];
    values = target;
    held = multipliers;
  }

  /** Adds rows of tiles, and applies all pivots so far to them. */
  private void attach(double[][][] fresh) {
    flush();
    int old = tiles.length;
    tiles = Arrays.copyOf(tiles, old + fresh.length);
    System.arraycopy(fresh, 0, tiles, old, fresh.length);
    int[] slots = new int[size];
    int count = 0;
    for (int slot = 0; slot < size; slot++) {
      slots[count] = slot;
      count += active[slot] == activeAtFirst[slot] ? 0 : 1;
    }
    int[] moved = Arrays.copyOf(slots, count);
    double[][] factors = new double[fresh.length][PAD * count];
    for (int k = 0; k < fresh.length; k++) {
      for (int m = 0; m < count; m++) {
        double[] tile = fresh[k][moved[m] / PAD];
        double sign = active[moved[m]] ? 1 : -1;
        for (int r = 0, at = moved[m] % PAD; r < PAD; r++, at += PAD) {
          factors[k][PAD * m + r] = sign * tile[at];
          tile[at] = 0;
        }
      }
    }
    // The new tiles among themselves depend on those in the old columns.
    subtractMoved(factors, moved, 0, old);
    subtractMoved(factors, moved, old, tiles.length);
  }

  /** Within these blocks, takes the moved slots' rows, times their factors, from the last rows. */
  private void subtractMoved(double[][] factors, int[] moved, int first, int end) {
    int old = tiles.length - factors.length;
    Split.over(
        end - first,
        1,
        BlockCholesky.nanos((long) (end - first) * factors.length, moved.length),
        (from, to) -> {
          double[] panel = new double[PAD * moved.length];
          for (int block = first + from; block < first + to; block++) {
            for (int m = 0; m < moved.length; m++) {
              read(moved[m], block, panel, PAD * m);
            }
            for (int i = Math.max(old, block); i < tiles.length; i++) {
              DOUBLES.subtractProduct(factors[i - old], panel, 0, moved.length, tiles[i][block]);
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
      gather(entering);
      boolean independent = column[entering] > DEPENDENCE * length * length;
      double step = independent ? -values[entering] / column[entering] : Double.MAX_VALUE;
      int blocking = -1;
      for (int slot = 0; slot < size; slot++) {
        double multiplier = held[slot] - values[slot];
        if (multiplier + veils[slot] < step * column[slot]
            && column[slot] > -ProofScreen.NEGATIVE) {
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
      if (multiplier + veils[slot] < ProofScreen.NEGATIVE) {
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
    gather(slot);
    sweep(slot);
  }

  /** The same, with its column gathered. */
  private void sweep(int slot) {
    double inverse = 1 / column[slot];
    double scale = active[slot] ? -inverse : inverse;
    double value = values[slot] - held[slot];
    held[slot] = 0;
    DOUBLES.addScaled(-value * inverse, column, values, size);
    for (int j = 0; j < size; j++) {
      scaled[j] = inverse * column[j];
    }
    for (int block = 0; block < tiles.length; block++) {
      System.arraycopy(scaled, PAD * block, lefts[block], PAD * pending, PAD);
      System.arraycopy(column, PAD * block, rights[block], PAD * pending, PAD);
    }
    pending++;
    // The slot's own row and column are written now, so nothing pending may touch them.
    for (int k = 0; k < pending; k++) {
      lefts[slot / PAD][PAD * k + slot % PAD] = 0;
      rights[slot / PAD][PAD * k + slot % PAD] = 0;
    }
    for (int j = 0; j < size; j++) {
      scaled[j] = scale * column[j];
    }
    scaled[slot] = -inverse;
    write(slot, scaled);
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
    int blocks = pending == 0 ? 0 : tiles.length;
    Split.over(
        blocks,
        1,
        BlockCholesky.nanos((long) blocks * blocks / 2, 2 * pending),
        (from, to) -> {
          for (int i = from; i < to; i++) {
            for (int j = 0; j <= i; j++) {
              DOUBLES.subtractProduct(lefts[i], rights[j], 0, pending, tiles[i][j]);
            }
          }
        });
    pending = 0;
  }

  private double diagonal(int slot) {
    int block = slot / PAD;
    double entry = tiles[block][block][(PAD + 1) * (slot % PAD)];
    for (int at = slot % PAD; at < PAD * pending; at += PAD) {
      entry -= lefts[block][at] * rights[block][at];
    }
    return entry;
  }

  /** Sets {@link #column} to a slot's. */
  private void gather(int slot) {
    for (int k = 0; k < pending; k++) {
      shares[k] = lefts[slot / PAD][PAD * k + slot % PAD];
    }
    for (int block = 0; block < tiles.length; block++) {
      read(slot, block, column, PAD * block);
    }
    for (int block = 0; block < tiles.length; block++) {
      DOUBLES.subtractRows(rights[block], 0, pending, shares, column, PAD * block);
    }
  }

  /** Copies the tiles' 16 entries between a slot and a block. */
  private void read(int slot, int block, double[] out, int offset) {
    int own = slot / PAD;
    if (block <= own) {
      System.arraycopy(tiles[own][block], PAD * (slot % PAD), out, offset, PAD);
    } else {
      double[] tile = tiles[block][own];
      for (int r = 0, at = slot % PAD; r < PAD; r++) {
        out[offset + r] = tile[at + PAD * r];
      }
    }
  }

  /** Sets a slot's row and column in the tiles. */
  private void write(int slot, double[] entries) {
    int own = slot / PAD;
    for (int block = 0; block <= own; block++) {
      System.arraycopy(entries, PAD * block, tiles[own][block], PAD * (slot % PAD), PAD);
    }
    for (int block = own; block < tiles.length; block++) {
      double[] tile = tiles[block][own];
      for (int r = 0, at = slot % PAD; r < PAD; r++) {
        tile[at + PAD * r] = entries[PAD * block + r];
      }
    }
  }
}
