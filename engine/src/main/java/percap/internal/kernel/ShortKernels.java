package percap.internal.kernel;

/** Kernels on vectors of {@link #SIDE} shorts, so that a long can name any subset of entries. */
public interface ShortKernels {
  int SIDE = Long.SIZE;

  /** The highest that {@link #clip} leaves an entry, so that their sum fits in a short. */
  int CEILING = Short.MAX_VALUE / SIDE;

  /** A point lies in the box from -ONE to ONE. An entry above that marks a closed coordinate. */
  int ONE = 32;

  /** The bits behind the binary point in the step of {@link #climb}. */
  int STEP_BITS = 14;

  /**
   * Adds {@code factors[i]} times row i of a square tile to {@code sums}, for each bit i of {@code
   * chosen}. Sums wrap around.
   */
  void addRows(short[] tile, long chosen, short[] factors, short[] sums);

  /**
   * Writes the values to {@code out}, cut off at 0 and at {@link #CEILING}. Sets {@code totals[0]}
   * to their sum, and {@code totals[1]} to their scalar product with the values.
   *
   * @return a bit for each positive value
   */
  long clip(short[] values, short[] out, int[] totals);

  /**
   * Sets {@code totals[0]} to the most that {@code slopes . point} can gain as the open coordinates
   * move within the box. Over those that can add to it, {@code totals[1]} sums the squared slopes,
   * each divided by {@link #SIDE} and rounded down.
   */
  void headroom(short[] slopes, short[] point, int[] totals);

  /**
   * Moves each open coordinate by its slope times the step, rounded, but not out of the box. One
   * whose slope is steeper than {@code steep} goes all the way. Writes how far each has moved.
   *
   * @param step from 0 to 1, as a multiple of 2^-{@link #STEP_BITS}
   * @return a bit for each open coordinate that is that steep
   */
  long climb(short[] slopes, int step, short steep, short[] point, short[] moves);
}
