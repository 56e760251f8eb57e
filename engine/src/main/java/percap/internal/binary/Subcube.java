package percap.internal.binary;

import static percap.internal.kernel.ShortKernels.ONE;
import static percap.internal.kernel.ShortKernels.SIDE;

/**
 * The weight vectors that agree on some weights, with a point of the box that they span. The point
 * and its shortfalls are in units of 1 / {@code ONE}, and always agree exactly.
 */
final class Subcube {
  /** The point's entry for a weight that is fixed. */
  private static final short CLOSED = ONE + 1;

  /** A bit for each weight that is still open. */
  long free;

  /** A bit for each weight that is fixed at -1. */
  long negative;

  /** 0 or 1: only vectors with an even number of -1 belong, or only those with an odd one. */
  int parity;

  final short[] point = new short[SIDE];

  /** What each field at the point lacks to store its pattern, in blocks of patterns. */
  final short[][] shortfalls;

  Subcube(int blocks) {
    shortfalls = new short[blocks][SIDE];
  }

  /** Fixes a weight whose coordinate has reached a wall of the box. */
  void close(int weight) {
    free &= ~(1L << weight);
    negative |= point[weight] < 0 ? 1L << weight : 0;
    point[weight] = CLOSED;
  }

  void copy(Subcube other) {
    free = other.free;
    negative = other.negative;
    parity = other.parity;
    System.arraycopy(other.point, 0, point, 0, SIDE);
    for (int block = 0; block < shortfalls.length; block++) {
      System.arraycopy(other.shortfalls[block], 0, shortfalls[block], 0, SIDE);
    }
  }
}
