package percap.internal.binary;

import static percap.internal.kernel.Kernels.SHORTS;
import static percap.internal.kernel.ShortKernels.ONE;
import static percap.internal.kernel.ShortKernels.SIDE;
import static percap.internal.kernel.ShortKernels.STEP_BITS;

import java.util.Arrays;

/**
 * Rules out subcubes, or halves of them, by combinations of patterns. It serves one thread.
 *
 * <p>Let s be the shortfalls at the subcube's point v, l >= 0 any multipliers, and g = X' l. A
 * solution w makes up every shortfall, so g . (w - v) >= l . s. The left side is largest where each
 * free weight has the sign of g. If even that is too little, the subcube has no solution; and a
 * weight whose other sign would cost more than the surplus is fixed.
 *
 * <p>The multipliers are the positive shortfalls, and v moves along g to make them small, which
 * leads them towards the best bound. All of it is in whole numbers, so a bound is exact however
 * poor the multipliers are.
 */
final class Pruner {
  /** The most bounds to try on one subcube. */
  private static final int ROUNDS = 8;

  /** A subcube whose surplus is over so many times l . s is split without another try. */
  private static final int AMPLE = 2;

  /** The step, in units of one over the rows and columns in play. Beyond 1 the point swings. */
  private static final float STEP = 0.7f;

  private final Tiles tiles;
  private final long upper;
  private final short[] multipliers = new short[SIDE];
  private final short[] combined = new short[SIDE];
  private final short[] moves = new short[SIDE];
  private final int[] totals = new int[2];

  /** The patterns with a positive multiplier. */
  private int support;

  private long bounds;

  /** Branches only on the weights from {@code lowest} up. */
  Pruner(Tiles tiles, int lowest) {
    this.tiles = tiles;
    upper = -1L << lowest;
  }

  /** The bounds computed so far. */
  long bounds() {
    return bounds;
  }

  /** Whether no weight is left to branch on. */
  boolean isLeaf(Subcube cube) {
    return (cube.free & upper) == 0;
  }

  /** Fixes weights that all the subcube's solutions share; false if it surely has none. */
  boolean narrow(Subcube cube) {
    for (int round = 0; round < ROUNDS && !isLeaf(cube); round++) {
      bounds++;
      int need = combine(cube);
      if (need == 0) {
        break;
      }
      SHORTS.headroom(combined, cube.point, totals);
      int surplus = totals[0] - need;
      if (surplus < 0) {
        return false;
      }
      // Patterns with a common direction add up to a steep g, along which the usual step would
      // swing. A short step damps that direction, and the next bound is then worth trying.
      float usual = STEP / (support + Long.bitCount(cube.free));
      float enough = need / (SIDE * (totals[1] + 1f));
      boolean steep = enough < 2 * usual;
      advance(cube, steep ? enough / 4 : usual, surplus);
      if (surplus > AMPLE * need && !steep) {
        break;
      }
    }
    return true;
  }

  /**
   * Splits a subcube that was just narrowed, on the weight that leans most to one sign. The half
   * with that sign goes to {@code first}, and the other stays.
   */
  void branch(Subcube cube, Subcube first) {
    int best = 0;
    for (long rest = cube.free & upper; rest != 0; rest &= rest - 1) {
      int j = Long.numberOfTrailingZeros(rest);
      int lean = (Math.abs(cube.point[j]) << Short.SIZE) + Math.abs(combined[j]);
      best = Math.max(best, lean * SIDE + j);
    }
    int weight = best % SIDE;
    int wall = cube.point[weight] < 0 ? -ONE : ONE;
    first.copy(cube);
    fix(first, weight, wall);
    fix(cube, weight, -wall);
  }

  /** Computes g, and returns l . s. Blocks that could make g overflow get no multipliers. */
  private int combine(Subcube cube) {
    Arrays.fill(combined, (short) 0);
    support = 0;
    int total = 0;
    int need = 0;
    for (int block = 0; block < tiles.blocks; block++) {
      long wanting = SHORTS.clip(cube.shortfalls[block], multipliers, totals);
      total += totals[0];
      if (total > Short.MAX_VALUE) {
        break;
      }
      need += totals[1];
      support += Long.bitCount(wanting);
      SHORTS.addRows(tiles.patterns[block], wanting, multipliers, combined);
    }
    return need;
  }

  /** Moves the point along g, and fixes the weights that the surplus leaves no choice. */
  private void advance(Subcube cube, float step, int surplus) {
    short affordable = (short) Math.min(Short.MAX_VALUE, surplus / (2 * ONE));
    long forced =
        SHORTS.climb(combined, (int) (step * (1 << STEP_BITS)), affordable, cube.point, moves);
    follow(cube, cube.free);
    for (; forced != 0; forced &= forced - 1) {
      cube.close(Long.numberOfTrailingZeros(forced));
    }
  }

  private void fix(Subcube cube, int weight, int wall) {
    moves[weight] = (short) (wall - cube.point[weight]);
    cube.point[weight] = (short) wall;
    follow(cube, 1L << weight);
    cube.close(weight);
  }

  /** Brings the shortfalls up to date with the moves of these weights. */
  private void follow(Subcube cube, long moved) {
    for (int block = 0; block < tiles.blocks; block++) {
      SHORTS.addRows(tiles.weights[block], moved, moves, cube.shortfalls[block]);
    }
  }
}
