package percap.internal.kernel;

import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static percap.internal.kernel.Species.INT;
import static percap.internal.kernel.Species.SHORT;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorMask;

/** Products that outgrow a short are taken in int lanes, for the low halves and the high ones. */
final class VectorShorts implements ShortKernels {
  private static final int LANES = SHORT.length();
  private static final int LOW = 0xffff;
  private static final int SIDE_BITS = Integer.numberOfTrailingZeros(SIDE);

  /** Whether a row fills four vectors or more, and not just two. */
  private static final boolean FOUR = 4 * LANES <= SIDE;

  @Override
  public void addRows(short[] tile, long chosen, short[] factors, short[] sums) {
    addPart(tile, chosen, factors, sums, 0);
    if (4 * LANES < SIDE) {
      addPart(tile, chosen, factors, sums, 4 * LANES);
    }
  }

  private static void addPart(short[] tile, long chosen, short[] factors, short[] sums, int j) {
    ShortVector s0 = ShortVector.fromArray(SHORT, sums, j);
    ShortVector s1 = ShortVector.fromArray(SHORT, sums, j + LANES);
    ShortVector s2 = FOUR ? ShortVector.fromArray(SHORT, sums, j + 2 * LANES) : s0;
    ShortVector s3 = FOUR ? ShortVector.fromArray(SHORT, sums, j + 3 * LANES) : s0;
    for (long rest = chosen; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      int at = i * SIDE + j;
      ShortVector factor = ShortVector.broadcast(SHORT, factors[i]);
      s0 = ShortVector.fromArray(SHORT, tile, at).mul(factor).add(s0);
      s1 = ShortVector.fromArray(SHORT, tile, at + LANES).mul(factor).add(s1);
      if (FOUR) {
        s2 = ShortVector.fromArray(SHORT, tile, at + 2 * LANES).mul(factor).add(s2);
        s3 = ShortVector.fromArray(SHORT, tile, at + 3 * LANES).mul(factor).add(s3);
      }
    }
    s0.intoArray(sums, j);
    s1.intoArray(sums, j + LANES);
    if (FOUR) {
      s2.intoArray(sums, j + 2 * LANES);
      s3.intoArray(sums, j + 3 * LANES);
    }
  }

  @Override
  public long clip(short[] values, short[] out, int[] totals) {
    long bits = 0;
    IntVector sums = IntVector.zero(INT);
    IntVector products = sums;
    for (int i = 0; i < SIDE; i += LANES) {
      ShortVector positive = ShortVector.fromArray(SHORT, values, i).max((short) 0);
      ShortVector clipped = positive.min((short) CEILING);
      clipped.intoArray(out, i);
      bits |= positive.compare(GT, (short) 0).toLong() << i;
      IntVector x = positive.reinterpretAsInts();
      IntVector y = clipped.reinterpretAsInts();
      sums = sums.add(y);
      products = x.and(LOW).mul(y.and(LOW)).add(products);
      products = x.lanewise(LSHR, Short.SIZE).mul(y.lanewise(LSHR, Short.SIZE)).add(products);
    }
    int halves = sums.reduceLanes(ADD);
    totals[0] = (halves & LOW) + (halves >>> Short.SIZE);
    totals[1] = products.reduceLanes(ADD);
    return bits;
  }

  @Override
  public void headroom(short[] slopes, short[] point, int[] totals) {
    IntVector gains = IntVector.zero(INT);
    IntVector squares = gains;
    for (int j = 0; j < SIDE; j += LANES) {
      ShortVector slope = ShortVector.fromArray(SHORT, slopes, j);
      ShortVector at = ShortVector.fromArray(SHORT, point, j);
      // How far the wall ahead is: 0 for a closed coordinate.
      ShortVector sign = slope.lanewise(ASHR, Short.SIZE - 1).or((short) 1);
      ShortVector way =
          at.mul(sign).neg().add((short) ONE).blend((short) 0, at.compare(GT, (short) ONE));
      IntVector x = slope.abs().mul(way.min((short) 1)).reinterpretAsInts();
      IntVector y = way.reinterpretAsInts();
      IntVector low = x.and(LOW);
      IntVector high = x.lanewise(LSHR, Short.SIZE);
      gains = low.mul(y.and(LOW)).add(high.mul(y.lanewise(LSHR, Short.SIZE))).add(gains);
      squares = low.mul(low).lanewise(LSHR, SIDE_BITS).add(squares);
      squares = high.mul(high).lanewise(LSHR, SIDE_BITS).add(squares);
    }
    totals[0] = gains.reduceLanes(ADD);
    totals[1] = squares.reduceLanes(ADD);
  }

  @Override
  public long climb(short[] slopes, int step, short steep, short[] point, short[] moves) {
    long bits = 0;
    int half = 1 << (STEP_BITS - 1);
    for (int j = 0; j < SIDE; j += LANES) {
      ShortVector at = ShortVector.fromArray(SHORT, point, j);
      VectorMask<Short> closed = at.compare(GT, (short) ONE);
      ShortVector slope = ShortVector.fromArray(SHORT, slopes, j).blend((short) 0, closed);
      IntVector both = slope.reinterpretAsInts();
      IntVector low = both.lanewise(LSHL, Short.SIZE).lanewise(ASHR, Short.SIZE);
      IntVector high = both.lanewise(ASHR, Short.SIZE);
      low = low.mul(step).add(half).lanewise(ASHR, STEP_BITS).and(LOW);
      high = high.mul(step).add(half).lanewise(ASHR, STEP_BITS).lanewise(LSHL, Short.SIZE);
      VectorMask<Short> isSteep = slope.abs().compare(GT, steep);
      bits |= isSteep.toLong() << j;
      ShortVector far = slope.lanewise(ASHR, Short.SIZE - 1).or((short) 1).mul((short) (2 * ONE));
      ShortVector wish = low.or(high).reinterpretAsShorts().blend(far, isSteep);
      ShortVector move =
          wish.min(at.neg().add((short) ONE))
              .max(at.neg().sub((short) ONE))
              .blend((short) 0, closed);
      move.intoArray(moves, j);
      at.add(move).intoArray(point, j);
    }
    return bits;
  }
}
