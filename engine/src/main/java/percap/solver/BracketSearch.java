package percap.solver;

/**
 * Lays a window of counts over the scout's guess, and {@link Probes probes} both of its ends. Where
 * a probe fails the window moves that way, in growing strides and then by bisection. Counts are in
 * groups.
 */
final class BracketSearch {
  /** The share of the window that lies below the guess: weights are the cheaper proof. */
  private static final double BELOW = 0.4;

  /** Iterations that a probe may take, times the square root of the window's share of the count. */
  private static final double PATIENCE = 600;

  /** So many probes' worth of iterations may be spent in all. */
  private static final int MOST_PROBES = 5;

  /** Each pass expects the threshold four times nearer to the window's ends than the last. */
  private static final int PASSES = 3;

  private final Ends ends;
  private final Probes probes;
  private final int width;
  private final double share;
  private final int steps;
  private int start;

  BracketSearch(Constraints constraints, Scout scout, Ends ends, int width) {
    this.ends = ends;
    this.width = width;
    probes = new Probes(constraints, scout);
    int guess = scout.count() / ends.group;
    share = (double) width / guess;
    steps = (int) (PATIENCE / Math.sqrt(share));
    start = guess == ends.groups ? guess : guess - (int) (BELOW * width);
  }

  /** The window's low end. */
  int start() {
    return start;
  }

  int iterations() {
    return probes.iterations();
  }

  /** Whether the window reaches past the patterns that were drawn. */
  boolean overhangs() {
    return start + width > ends.groups;
  }

  /**
   * Moves the window until both ends are found, or the search has failed.
   *
   * @param extensible whether to stop where the window {@link #overhangs}
   * @param persistent whether to try harder, once the probes disagree on where the window belongs
   */
  void run(boolean extensible, boolean persistent) {
    for (int pass = 0; pass < (persistent ? PASSES : 1); pass++) {
      move(share / Math.pow(4, pass), extensible);
    }
  }

  private void move(double expected, boolean extensible) {
    int tooLow = -1;
    int tooHigh = Integer.MAX_VALUE;
    for (long stride = width / 2; ends.areOpen(width); stride *= 2) {
      if ((extensible && overhangs()) || probes.iterations() > MOST_PROBES * steps) {
        return;
      }
      if (!separatesStart(BELOW * expected)) {
        tooHigh = start;
      } else if (ends.areOpen(width) && !refutesEnd((1 - BELOW) * expected)) {
        tooLow = start;
      }
      int floor = Math.max(tooLow, ends.low() - 1);
      if (Math.min(tooHigh, ends.groups + 1L) - floor <= (overhangs() ? 1 : width / 8)) {
        return;
      }
      long next =
          tooHigh == Integer.MAX_VALUE
              ? start + stride
              : floor < 0 ? start - stride : ((long) floor + tooHigh + 1) / 2;
      start = Math.clamp(next, floor + 1, ends.groups);
    }
  }

  private boolean separatesStart(double underload) {
    if (ends.low() < start) {
      Finding finding = probes.separate(start * ends.group, underload, steps);
      if (finding == null) {
        return false;
      }
      ends.add(finding);
    }
    start = ends.low();
    return true;
  }

  private boolean refutesEnd(double overload) {
    int end = Math.min(start + width, ends.groups);
    Finding finding = probes.refute(end * ends.group, overload, steps);
    if (finding != null) {
      ends.add(finding);
    }
    return finding != null;
  }
}
