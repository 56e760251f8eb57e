package percap.internal.kernel;

final class ScalarShorts implements ShortKernels {
  @Override
  public void addRows(short[] tile, long chosen, short[] factors, short[] sums) {
    for (long rest = chosen; rest != 0; rest &= rest - 1) {
      int i = Long.numberOfTrailingZeros(rest);
      short factor = factors[i];
      for (int j = 0; j < SIDE; j++) {
        sums[j] = (short) (sums[j] + factor * tile[i * SIDE + j]);
      }
    }
  }

  @Override
  public long clip(short[] values, short[] out, int[] totals) {
    long bits = 0;
    int sum = 0;
    int product = 0;
    for (int i = 0; i < SIDE; i++) {
      out[i] = (short) Math.max(0, Math.min(CEILING, values[i]));
      sum += out[i];
      product += out[i] * values[i];
      bits |= (long) (-out[i] >>> 31) << i;
    }
    totals[0] = sum;
    totals[1] = product;
    return bits;
  }

  @Override
  public void headroom(short[] slopes, short[] point, int[] totals) {
    int gains = 0;
    int squares = 0;
    for (int j = 0; j < SIDE; j++) {
      int slope = point[j] > ONE ? 0 : slopes[j];
      int gain = Math.abs(slope) * ONE - slope * point[j];
      gains += gain;
      squares += gain > 0 ? slope * slope / SIDE : 0;
    }
    totals[0] = gains;
    totals[1] = squares;
  }

  @Override
  public long climb(short[] slopes, int step, short steep, short[] point, short[] moves) {
    long bits = 0;
    for (int j = 0; j < SIDE; j++) {
      int next = point[j];
      if (next <= ONE && Math.abs(slopes[j]) > steep) {
        bits |= 1L << j;
        next = Integer.signum(slopes[j]) * ONE;
      } else if (next <= ONE) {
        next += (slopes[j] * step + (1 << (STEP_BITS - 1))) >> STEP_BITS;
        next = Math.max(-ONE, Math.min(ONE, next));
      }
      moves[j] = (short) (next - point[j]);
      point[j] = (short) next;
    }
    return bits;
  }
}
