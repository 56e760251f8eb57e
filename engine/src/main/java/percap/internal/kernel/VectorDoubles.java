package percap.internal.kernel;

import static jdk.incubator.vector.VectorOperators.LE;
import static percap.internal.kernel.Kernels.PAD;
import static percap.internal.kernel.Kernels.padded;
import static percap.internal.kernel.Species.DOUBLE;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorShuffle;

final class VectorDoubles implements DoubleKernels {
  private static final int LANES = DOUBLE.length();

  // Sums end by reading two lanes, since the JIT cannot shuffle a vector of only two doubles.
  private static final VectorShuffle<Double> SWAP_2 = Species.swap(DOUBLE, 2);
  private static final VectorShuffle<Double> SWAP_4 = Species.swap(DOUBLE, 4);

  private static final ScalarDoubles SCALAR = new ScalarDoubles();

  /** Two vectors of sums for each must fit in the registers, of which AVX-512 has 32. */
  private static final int BLOCK_ROWS = LANES == 8 ? 8 : 4;

  /** Rows of two panels that fit in a 32 KiB first-level cache with room to spare. */
  private static final int DEPTH = 96;

  @Override
  public double dot(double[] x, double[] y, int length) {
    DoubleVector sum = DoubleVector.zero(DOUBLE);
    DoubleVector odd = sum;
    for (int j = 0, end = padded(length); j < end; j += 2 * LANES) {
      sum = DoubleVector.fromArray(DOUBLE, x, j).fma(DoubleVector.fromArray(DOUBLE, y, j), sum);
      DoubleVector next = DoubleVector.fromArray(DOUBLE, x, j + LANES);
      odd = next.fma(DoubleVector.fromArray(DOUBLE, y, j + LANES), odd);
    }
    sum = sum.add(odd);
    if (LANES > 4) {
      sum = sum.add(sum.rearrange(SWAP_4));
    }
    if (LANES > 2) {
      sum = sum.add(sum.rearrange(SWAP_2));
    }
    return sum.lane(0) + sum.lane(1);
  }

  @Override
  public void addScaled(double a, double[] x, double[] y, int length) {
    DoubleVector factor = DoubleVector.broadcast(DOUBLE, a);
    for (int j = 0, end = padded(length); j < end; j += LANES) {
      DoubleVector sum = DoubleVector.fromArray(DOUBLE, y, j);
      DoubleVector.fromArray(DOUBLE, x, j).fma(factor, sum).intoArray(y, j);
    }
  }

  @Override
  public int firstAtMost(double[] values, int from, int to, double level) {
    if (LANES == 2) {
      // The JIT cannot turn a mask of two lanes into bits.
      return SCALAR.firstAtMost(values, from, to, level);
    }
    // Loads line up with the stores that wrote the values, so the processor can forward them.
    DoubleVector levels = DoubleVector.broadcast(DOUBLE, level);
    long wanted = -1L << (from & (LANES - 1));
    for (int i = from & -LANES; i < to; i += LANES, wanted = -1) {
      long hits = DoubleVector.fromArray(DOUBLE, values, i).compare(LE, levels).toLong() & wanted;
      if (hits != 0) {
        return Math.min(to, i + Long.numberOfTrailingZeros(hits));
      }
    }
    return to;
  }

  @Override
  public void subtractProduct(double[] a, double[] b, int from, int to, double[] tile) {
    for (int first = from; first < to; first += DEPTH) {
      int last = Math.min(to, first + DEPTH);
      for (int j = 0; j < PAD; j += 2 * LANES) {
        for (int i = 0; i < PAD; i += BLOCK_ROWS) {
          subtractBlock(a, i, b, j, PAD * first, PAD * last, tile);
        }
      }
    }
  }

  /** Rows by two vectors. Many sums hide the FMA latency, and share each load. */
  private static void subtractBlock(
      double[] a, int i, double[] b, int j, int start, int end, double[] tile) {
    DoubleVector zero = DoubleVector.zero(DOUBLE);
    DoubleVector c00 = zero;
    DoubleVector c01 = zero;
    DoubleVector c10 = zero;
    DoubleVector c11 = zero;
    DoubleVector c20 = zero;
    DoubleVector c21 = zero;
    DoubleVector c30 = zero;
    DoubleVector c31 = zero;
    DoubleVector c40 = zero;
    DoubleVector c41 = zero;
    DoubleVector c50 = zero;
    DoubleVector c51 = zero;
    DoubleVector c60 = zero;
    DoubleVector c61 = zero;
    DoubleVector c70 = zero;
    DoubleVector c71 = zero;
    for (int k = start; k < end; k += PAD) {
      DoubleVector left = DoubleVector.fromArray(DOUBLE, b, k + j);
      DoubleVector right = DoubleVector.fromArray(DOUBLE, b, k + j + LANES);
      DoubleVector factor = DoubleVector.broadcast(DOUBLE, a[k + i]);
      c00 = factor.fma(left, c00);
      c01 = factor.fma(right, c01);
      factor = DoubleVector.broadcast(DOUBLE, a[k + i + 1]);
      c10 = factor.fma(left, c10);
      c11 = factor.fma(right, c11);
      factor = DoubleVector.broadcast(DOUBLE, a[k + i + 2]);
      c20 = factor.fma(left, c20);
      c21 = factor.fma(right, c21);
      factor = DoubleVector.broadcast(DOUBLE, a[k + i + 3]);
      c30 = factor.fma(left, c30);
      c31 = factor.fma(right, c31);
      if (BLOCK_ROWS > 4) {
        factor = DoubleVector.broadcast(DOUBLE, a[k + i + 4]);
        c40 = factor.fma(left, c40);
        c41 = factor.fma(right, c41);
        factor = DoubleVector.broadcast(DOUBLE, a[k + i + 5]);
        c50 = factor.fma(left, c50);
        c51 = factor.fma(right, c51);
        factor = DoubleVector.broadcast(DOUBLE, a[k + i + 6]);
        c60 = factor.fma(left, c60);
        c61 = factor.fma(right, c61);
        factor = DoubleVector.broadcast(DOUBLE, a[k + i + 7]);
        c70 = factor.fma(left, c70);
        c71 = factor.fma(right, c71);
      }
    }
    int at = PAD * i + j;
    DoubleVector.fromArray(DOUBLE, tile, at).sub(c00).intoArray(tile, at);
    DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c01).intoArray(tile, at + LANES);
    at += PAD;
    DoubleVector.fromArray(DOUBLE, tile, at).sub(c10).intoArray(tile, at);
    DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c11).intoArray(tile, at + LANES);
    at += PAD;
    DoubleVector.fromArray(DOUBLE, tile, at).sub(c20).intoArray(tile, at);
    DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c21).intoArray(tile, at + LANES);
    at += PAD;
    DoubleVector.fromArray(DOUBLE, tile, at).sub(c30).intoArray(tile, at);
    DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c31).intoArray(tile, at + LANES);
    if (BLOCK_ROWS > 4) {
      at += PAD;
      DoubleVector.fromArray(DOUBLE, tile, at).sub(c40).intoArray(tile, at);
      DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c41).intoArray(tile, at + LANES);
      at += PAD;
      DoubleVector.fromArray(DOUBLE, tile, at).sub(c50).intoArray(tile, at);
      DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c51).intoArray(tile, at + LANES);
      at += PAD;
      DoubleVector.fromArray(DOUBLE, tile, at).sub(c60).intoArray(tile, at);
      DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c61).intoArray(tile, at + LANES);
      at += PAD;
      DoubleVector.fromArray(DOUBLE, tile, at).sub(c70).intoArray(tile, at);
      DoubleVector.fromArray(DOUBLE, tile, at + LANES).sub(c71).intoArray(tile, at + LANES);
    }
  }

  @Override
  public void subtractRows(
      double[] panel, int from, int to, double[] factors, double[] out, int offset) {
    for (int j = 0; j < PAD; j += 2 * LANES) {
      subtractRowParts(panel, j, from, to, factors, out, offset + j);
    }
  }

  private static void subtractRowParts(
      double[] panel, int j, int from, int to, double[] factors, double[] out, int at) {
    DoubleVector left = DoubleVector.fromArray(DOUBLE, out, at);
    DoubleVector right = DoubleVector.fromArray(DOUBLE, out, at + LANES);
    for (int k = from; k < to; k++) {
      DoubleVector factor = DoubleVector.broadcast(DOUBLE, -factors[k]);
      left = DoubleVector.fromArray(DOUBLE, panel, PAD * k + j).fma(factor, left);
      right = DoubleVector.fromArray(DOUBLE, panel, PAD * k + j + LANES).fma(factor, right);
    }
    left.intoArray(out, at);
    right.intoArray(out, at + LANES);
  }

  @Override
  public void subtractColumns(
      double[] panel, int from, int to, double[] factors, int offset, double[] out) {
    for (int j = 0; j < PAD; j += 2 * LANES) {
      subtractColumnParts(panel, j, from, to, factors, offset + j, out);
    }
  }

  private static void subtractColumnParts(
      double[] panel, int j, int from, int to, double[] factors, int at, double[] out) {
    DoubleVector left = DoubleVector.fromArray(DOUBLE, factors, at);
    DoubleVector right = DoubleVector.fromArray(DOUBLE, factors, at + LANES);
    for (int k = from; k < to; k++) {
      DoubleVector sum = DoubleVector.fromArray(DOUBLE, panel, PAD * k + j).mul(left);
      sum = DoubleVector.fromArray(DOUBLE, panel, PAD * k + j + LANES).fma(right, sum);
      if (LANES > 4) {
        sum = sum.add(sum.rearrange(SWAP_4));
      }
      if (LANES > 2) {
        sum = sum.add(sum.rearrange(SWAP_2));
      }
      out[k] -= sum.lane(0) + sum.lane(1);
    }
  }

  @Override
  public int firstNear(
      double[] a, double[] b, double[] levels, double[] signs, int from, int to, double u) {
    if (LANES == 2) {
      return SCALAR.firstNear(a, b, levels, signs, from, to, u);
    }
    DoubleVector twice = DoubleVector.broadcast(DOUBLE, 2 * u);
    DoubleVector square = DoubleVector.broadcast(DOUBLE, u * u);
    long wanted = -1L << (from & (LANES - 1));
    for (int i = from & -LANES; i < to; i += LANES, wanted = -1) {
      DoubleVector field = DoubleVector.fromArray(DOUBLE, a, i);
      DoubleVector level = DoubleVector.fromArray(DOUBLE, levels, i);
      DoubleVector gap = DoubleVector.fromArray(DOUBLE, b, i).fma(twice, field.sub(level));
      gap = gap.mul(DoubleVector.fromArray(DOUBLE, signs, i));
      long hits = gap.compare(LE, field.add(level).abs().mul(square)).toLong() & wanted;
      if (hits != 0) {
        return Math.min(to, i + Long.numberOfTrailingZeros(hits));
      }
    }
    return to;
  }

  @Override
  public void turn(double[] m, double[] a, double[] b, double[] x) {
    DoubleVector m0 = DoubleVector.broadcast(DOUBLE, m[0]);
    DoubleVector m1 = DoubleVector.broadcast(DOUBLE, m[1]);
    DoubleVector m2 = DoubleVector.broadcast(DOUBLE, m[2]);
    DoubleVector m3 = DoubleVector.broadcast(DOUBLE, m[3]);
    DoubleVector m4 = DoubleVector.broadcast(DOUBLE, m[4]);
    for (int j = 0; j < a.length; j += LANES) {
      DoubleVector first = DoubleVector.fromArray(DOUBLE, a, j);
      DoubleVector second = DoubleVector.fromArray(DOUBLE, b, j);
      first.fma(m0, second.mul(m1)).intoArray(a, j);
      DoubleVector.fromArray(DOUBLE, x, j).fma(m4, first.fma(m2, second.mul(m3))).intoArray(b, j);
    }
  }
}
