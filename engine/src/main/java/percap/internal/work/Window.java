package percap.internal.work;

import java.io.Serializable;

/**
 * Which thresholds an estimate needs exactly, and how well it needs to know the others. Counts are
 * in groups. A threshold that is proved to be above {@code high}, or no more than {@code low},
 * counts the same as if it were exact.
 *
 * @param slack how far the window may yet move; a proof that reaches so much further may be worth
 *     its cost
 * @param slopeLow with {@code slopeHigh}, the counts between which the standard error takes its
 *     slope. A prediction must tell on which side of each a threshold lies
 * @param tolerance the error that a prediction may have beside those two counts
 */
public record Window(
    int low, int high, double slack, double slopeLow, double slopeHigh, double tolerance)
    implements Serializable {
  /** Every threshold is needed exactly. */
  public static final Window ALL = new Window(0, Integer.MAX_VALUE, 0, 0, 0, 0);

  /** Nothing is known yet, so only a prediction is wanted. */
  public static final Window NONE = new Window(Integer.MAX_VALUE, 0, 0, 0, 0, 0);

  /** Whether it is of no use to know more than that the threshold is in this bracket. */
  public boolean isSettledBy(int separable, int notSeparable) {
    return separable >= high || notSeparable <= low || notSeparable == separable + 1;
  }

  public boolean isAll() {
    return high == Integer.MAX_VALUE && low == 0;
  }

  public boolean isNone() {
    return low > high;
  }
}
