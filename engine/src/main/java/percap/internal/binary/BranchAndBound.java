package percap.internal.binary;

import static percap.internal.kernel.Kernels.BIT_SETS;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.OptionalLong;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Split;

/**
 * One exhaustive search for the solutions of +-1 weights, by branch and bound. A {@link TreeWalk}
 * over the top of the tree, which has a root for each parity of the number of -1, deals out
 * subtrees, numbered in its order. Workers walk them to their leaves, where {@link LowBitTables}
 * settles the lowest weights.
 *
 * <p>The solution found is the first in that order, and only the work up to it is counted. So the
 * threads change neither.
 */
final class BranchAndBound {
  /** The depth of the subtrees that are dealt out. */
  private static final int DEALT = 12;

  /**
   * What a search came to.
   *
   * @param solutions their number, if they were to be counted
   * @param first one solution, if one was to be found
   * @param bounds the bounds computed
   */
  record Result(long solutions, OptionalLong first, long bounds) {}

  private final HammingProblem hamming;
  private final boolean counting;
  private final SearchMonitor monitor;
  private final EnumerationCost cost;
  private final Tiles tiles;
  private final LowBitTables tables;
  private final TreeWalk dealer;

  /** For each subtree dealt, the bounds that it took to reach it and to walk it. */
  private final LongArrayList bounds = new LongArrayList();

  /** The dealer's bounds up to the last subtree. */
  private long dealt;

  private long solutions;
  private OptionalLong first = OptionalLong.empty();

  /** The subtree of the first solution. */
  private volatile int winner = Integer.MAX_VALUE;

  private BranchAndBound(HammingProblem hamming, boolean counting, SearchMonitor monitor) {
    this.hamming = hamming;
    this.counting = counting;
    this.monitor = monitor;
    tiles = new Tiles(hamming);
    cost = new EnumerationCost(hamming.dimension, hamming.centres.length, hamming.radius);
    tables = new LowBitTables(hamming, counting ? cost.tabled() : EnumerationCost.FEW_TABLED);
    int depth = Math.min(DEALT, (hamming.dimension - tables.bits) / 2);
    dealer = new TreeWalk(tiles, tables.bits, depth, monitor::endIfCancelled);
    tiles.halfCube(1).ifPresent(dealer::push);
    tiles.halfCube(0).ifPresent(dealer::push);
  }

  /** Counts the solutions of the first so many patterns, or else finds one. */
  static Result run(HammingProblem all, int patterns, boolean counting, SearchMonitor monitor) {
    HammingProblem hamming = all.distinct(patterns);
    return hamming.plainlyDisjoint()
        ? new Result(0, OptionalLong.empty(), 0)
        : new BranchAndBound(hamming, counting, monitor).run();
  }

  private Result run() {
    double nanos = 1e9 * (counting ? cost.ofSolutions() : cost.ofThreshold()).seconds();
    // A part of this loop is only a turn to take subtrees until none is left.
    Split.over(1 << DEALT, 1, nanos, (_, _) -> new Worker().run());
    long total = first.isEmpty() ? dealer.bounds() - dealt : 0;
    for (int subtree = 0; subtree < bounds.size() && subtree <= winner; subtree++) {
      total += bounds.getLong(subtree);
    }
    return new Result(solutions, first, total);
  }

  /** Starts a walk on the next subtree, and returns its number; or -1 if none is left to do. */
  private synchronized int deal(TreeWalk walk) {
    if (first.isPresent() || !dealer.next()) {
      return -1;
    }
    monitor.step();
    walk.abandon();
    walk.push(dealer.leaf());
    bounds.add(dealer.bounds() - dealt);
    dealt = dealer.bounds();
    return bounds.size() - 1;
  }

  private synchronized void finish(int subtree, Result result) {
    bounds.set(subtree, bounds.getLong(subtree) + result.bounds());
    solutions += result.solutions();
    if (result.first().isPresent() && subtree < winner) {
      winner = subtree;
      first = result.first();
    }
  }

  private final class Worker {
    private final TreeWalk walk = new TreeWalk(tiles, tables.bits, Long.SIZE, this::pulse);
    private final int[] starts = new int[hamming.centres.length];
    private final int[] common = new int[tables.words / 2];
    private int subtree;

    void run() {
      for (subtree = deal(walk); subtree >= 0; subtree = deal(walk)) {
        finish(subtree, search());
      }
    }

    private Result search() {
      long before = walk.bounds();
      long count = 0;
      while (walk.next()) {
        long upper = walk.leaf().negative & (-1L << tables.bits);
        int parity = (walk.leaf().parity + Long.bitCount(upper)) & 1;
        count += complete(upper, parity);
        if (count > 0 && !counting) {
          long weights = upper | tables.setting(firstCommon(), parity);
          return new Result(0, OptionalLong.of(weights), walk.bounds() - before);
        }
      }
      return new Result(count, OptionalLong.empty(), walk.bounds() - before);
    }

    /** The number of solutions with these upper weights, and this parity of the lowest. */
    private int complete(long upper, int parity) {
      for (int i = 0; i < starts.length; i++) {
        int slack = tables.slack(i, upper);
        if (slack < 0) {
          return 0;
        }
        starts[i] = tables.start(i, slack) + parity * common.length;
      }
      return BIT_SETS.intersect(tables.table, starts, common);
    }

    private int firstCommon() {
      int k = 0;
      while (common[k] == 0) {
        k++;
      }
      return k * Integer.SIZE + Integer.numberOfTrailingZeros(common[k]);
    }

    private void pulse() {
      monitor.endIfCancelled();
      if (winner < subtree) {
        walk.abandon();
      }
    }
  }
}
