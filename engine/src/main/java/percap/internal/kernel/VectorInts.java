package percap.internal.kernel;

import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static percap.internal.kernel.Species.INT;

import jdk.incubator.vector.IntVector;

final class VectorInts implements IntKernels {
  private static final int LANES = INT.length();

  @Override
  public void addHalves(int[] packed, int[] sums) {
    int half = packed.length;
    for (int j = 0; j < half; j += LANES) {
      IntVector both = IntVector.fromArray(INT, packed, j);
      IntVector low = both.lanewise(LSHL, Short.SIZE).lanewise(ASHR, Short.SIZE);
      low.add(IntVector.fromArray(INT, sums, j)).intoArray(sums, j);
      IntVector high = both.lanewise(ASHR, Short.SIZE);
      high.add(IntVector.fromArray(INT, sums, half + j)).intoArray(sums, half + j);
    }
  }

  @Override
  public int firstAtMost(int[] values, int from, int to, int level) {
    // Loads line up with the stores that wrote the values, so the processor can forward them.
    IntVector levels = IntVector.broadcast(INT, level);
    long wanted = -1L << (from & (LANES - 1));
    for (int i = from & -LANES; i < to; i += LANES, wanted = -1) {
      long hits = IntVector.fromArray(INT, values, i).compare(LE, levels).toLong() & wanted;
      if (hits != 0) {
        return Math.min(to, i + Long.numberOfTrailingZeros(hits));
      }
    }
    return to;
  }
}
