package percap.solver;

import java.util.OptionalInt;

/**
 * What was proved of a sequence of patterns, counted in groups of equal size.
 *
 * @param low the first {@code low} groups are separable
 * @param high the first {@code high} groups are not; empty if no such count was found
 * @param undecided whether the search ended at a count for which it found neither proof
 * @param iterations first-order iterations and pivots together
 */
public record Threshold(int low, OptionalInt high, boolean undecided, long iterations) {
  /** Whether the threshold, the first count that is not separable, is known exactly. */
  public boolean isExact() {
    return high.isPresent() && high.getAsInt() == low + 1;
  }
}
