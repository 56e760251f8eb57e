package percap.internal.search;

import percap.internal.descent.FirstOrderProofs;
import percap.internal.descent.ThresholdPredictor;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.UncheckedVerdict;

/**
 * Lays a window of counts over the predictor's guess, and {@link FirstOrderProofs probes} both of
 * its ends. Where a probe fails the window moves that way, in growing strides and then by
 * bisection. Counts are in groups.
 */
final class BracketSearch {
  /** The share of the window that lies below the guess: weights are the cheaper proof. */
  private static final double BELOW = 0.4;

  /**
   * A search for weights may take so many times the predictor's iterations; for multipliers, twice.
   */
  private static final int PATIENCE = 6;

  /** All probes together may take so many times the predictor's iterations. */
  private static final int ALL_PATIENCE = 150;

  /**
   * Each pass expects the threshold four times nearer than the last, and is four times as patient.
   */
  private static final int PASSES = 3;

  private final BracketEnds ends;
  private final FirstOrderProofs probes;
  private final int width;
  private final int predicting;

  /** How far the threshold is expected to lie from each end, as a share of the count. */
  private double underload;

  private double overload;
  private int steps;
  private int start;

  BracketSearch(
      PatternOperator constraints, ThresholdPredictor predictor, BracketEnds ends, int width) {
    this.ends = ends;
    this.width = width;
    probes = new FirstOrderProofs(constraints, predictor);
    predicting = Math.max(50, predictor.iterations());
    steps = PATIENCE * predicting;
    int guess = predictor.count() / ends.group;
    start = guess == ends.groups ? guess : guess - (int) (BELOW * width);
    underload = BELOW * width / guess;
    overload = (1 - BELOW) * width / guess;
    if (!overhangs()) {
      balance(predictor.cumulativeCosts(), predictor.count());
    }
  }

  /** Places the window by its patterns' own costs, which in a narrow one are far from average. */
  private void balance(double[] costs, int guess) {
    double best = 0;
    int group = ends.group;
    for (int low = guess / group - width + 1; low < guess / group; low++) {
      double below = costs[guess] - costs[low * group];
      double above = costs[Math.min(low + width, ends.groups) * group] - costs[guess];
      // The guess may be out by some patterns, whatever they cost.
      int room = Math.min(guess / group - low, low + width - guess / group);
      double score = Math.min(Math.min(below / BELOW, above / (1 - BELOW)), 4.0 * room * group);
      if (score > best) {
        best = score;
        start = low;
        underload = below / guess;
        overload = above / guess;
      }
    }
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
      move(extensible);
      underload /= 4;
      overload /= 4;
      steps *= 4;
    }
  }

  private void move(boolean extensible) {
    int tooLow = -1;
    int tooHigh = Integer.MAX_VALUE;
    for (long stride = width / 2; ends.areOpen(width); stride *= 2) {
      if ((extensible && overhangs()) || probes.iterations() > ALL_PATIENCE * predicting) {
        return;
      }
      if (!separatesStart()) {
        tooHigh = start;
      } else if (ends.areOpen(width) && !refutesEnd()) {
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

  private boolean separatesStart() {
    if (ends.low() < start) {
      UncheckedVerdict finding = probes.separate(start * ends.group, underload, steps);
      if (finding == null) {
        return false;
      }
      ends.add(finding);
    }
    start = ends.low();
    return true;
  }

  private boolean refutesEnd() {
    int end = Math.min(start + width, ends.groups);
    UncheckedVerdict finding = probes.refute(end * ends.group, overload, 2 * steps);
    if (finding != null) {
      ends.add(finding);
    }
    return finding != null;
  }
}
