package percap.internal.linear;

import java.util.Arrays;

/**
 * Pattern numbers by ascending key, of which the first {@link #active} are guessed to be active.
 */
public final class Ranking {
  public final int[] rows;
  public final int active;

  /** Ranks the patterns below {@code count}, leaving out those whose key is +infinity. */
  public Ranking(double[] keys, int count, int active) {
    long[] packed = new long[count];
    int size = 0;
    for (int row = 0; row < count; row++) {
      // The number replaces the low bits of a key that is made to sort as a signed integer.
      long bits = Double.doubleToRawLongBits(keys[row]);
      packed[size] = ((bits ^ ((bits >> 63) >>> 1)) & -(1L << 31)) | row;
      size += keys[row] == Double.POSITIVE_INFINITY ? 0 : 1;
    }
    Arrays.sort(packed, 0, size);
    rows = new int[size];
    for (int rank = 0; rank < size; rank++) {
      rows[rank] = (int) packed[rank] & Integer.MAX_VALUE;
    }
    this.active = Math.min(active, size);
  }
}
