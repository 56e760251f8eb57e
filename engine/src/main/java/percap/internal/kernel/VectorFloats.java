package percap.internal.kernel;

import static percap.internal.kernel.Kernels.padded;
import static percap.internal.kernel.Species.FLOAT;
import static percap.internal.kernel.Species.SWAP_1;
import static percap.internal.kernel.Species.SWAP_2;
import static percap.internal.kernel.Species.SWAP_4;
import static percap.internal.kernel.Species.SWAP_8;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

final class VectorFloats implements FloatKernels {
  private static final int LANES = FLOAT.length();

  @Override
  public float dot(float[] x, float[] y, int length) {
    FloatVector sum = FloatVector.zero(FLOAT);
    for (int j = 0, end = padded(length); j < end; j += LANES) {
      sum = FloatVector.fromArray(FLOAT, x, j).fma(FloatVector.fromArray(FLOAT, y, j), sum);
    }
    if (LANES > 8) {
      sum = sum.add(sum.rearrange(SWAP_8));
    }
    if (LANES > 4) {
      sum = sum.add(sum.rearrange(SWAP_4));
    }
    sum = sum.add(sum.rearrange(SWAP_2));
    return sum.add(sum.rearrange(SWAP_1)).lane(0);
  }

  /** Two rows share each load of the weights, and their sums hide each other's latency. */
  @Override
  public void multiply(float[][] rows, int from, int to, float[] weights, int length, float[] out) {
    for (int i = from; i < to; i += 2) {
      multiplyTwo(rows, i, Math.min(i + 1, to - 1), weights, length, out);
    }
  }

  private static void multiplyTwo(
      float[][] rows, int i, int k, float[] weights, int length, float[] out) {
    float[] first = rows[i];
    float[] second = rows[k];
    FloatVector a = FloatVector.zero(FLOAT);
    FloatVector b = a;
    for (int j = 0, end = padded(length); j < end; j += LANES) {
      FloatVector part = FloatVector.fromArray(FLOAT, weights, j);
      a = FloatVector.fromArray(FLOAT, first, j).fma(part, a);
      b = FloatVector.fromArray(FLOAT, second, j).fma(part, b);
    }
    if (LANES > 8) {
      a = a.add(a.rearrange(SWAP_8));
      b = b.add(b.rearrange(SWAP_8));
    }
    if (LANES > 4) {
      a = a.add(a.rearrange(SWAP_4));
      b = b.add(b.rearrange(SWAP_4));
    }
    a = a.add(a.rearrange(SWAP_2));
    b = b.add(b.rearrange(SWAP_2));
    out[i] = a.add(a.rearrange(SWAP_1)).lane(0);
    out[k] = b.add(b.rearrange(SWAP_1)).lane(0);
  }

  @Override
  public void mix(float a, float[] x, float b, float[] y, float[] out, int length) {
    FloatVector first = FloatVector.broadcast(FLOAT, a);
    FloatVector second = FloatVector.broadcast(FLOAT, b);
    for (int j = 0, end = padded(length); j < end; j += LANES) {
      FloatVector scaled = FloatVector.fromArray(FLOAT, y, j).mul(second);
      FloatVector.fromArray(FLOAT, x, j).fma(first, scaled).intoArray(out, j);
    }
  }

  @Override
  public void shortfalls(float level, float[] fields, float[] out, int length) {
    FloatVector levels = FloatVector.broadcast(FLOAT, level);
    FloatVector half = FloatVector.broadcast(FLOAT, 0.5f);
    int end = padded(length);
    for (int i = 0; i < end; i += LANES) {
      // Java's max orders NaN and signed zeros, which takes x86 several instructions.
      FloatVector gap = levels.sub(FloatVector.fromArray(FLOAT, fields, i));
      gap.add(gap.abs()).mul(half).intoArray(out, i);
    }
    Arrays.fill(out, length, end, 0);
  }

  @Override
  public void combine(float[][] rows, int from, int to, float[] factors, int length, float[] out) {
    Arrays.fill(out, 0, padded(length), 0);
    // Four rows share each load and store of the sum. Their numbers queue up in 16-bit fields,
    // without a branch, since half of the factors are zero at random.
    for (int first = from; first < to; first += 1 << 16) {
      long queue = 0;
      int queued = 0;
      for (int i = first, end = Math.min(to, first + (1 << 16)); i < end; i++) {
        int used = -(Float.floatToRawIntBits(factors[i]) & Integer.MAX_VALUE) >>> 31;
        queue = (queue << (16 * used)) | ((i - first) & -used);
        queued += used;
        if (queued == 4) {
          addFour(rows, first, queue, factors, length, out);
          queued = 0;
        }
      }
      for (; queued > 0; queued--, queue >>>= 16) {
        int i = first + (char) queue;
        mix(factors[i], rows[i], 1, out, out, length);
      }
    }
  }

  private static void addFour(
      float[][] rows, int first, long queue, float[] factors, int length, float[] out) {
    int i0 = first + (char) (queue >>> 48);
    int i1 = first + (char) (queue >>> 32);
    int i2 = first + (char) (queue >>> 16);
    int i3 = first + (char) queue;
    float[] row0 = rows[i0];
    float[] row1 = rows[i1];
    float[] row2 = rows[i2];
    float[] row3 = rows[i3];
    FloatVector f0 = FloatVector.broadcast(FLOAT, factors[i0]);
    FloatVector f1 = FloatVector.broadcast(FLOAT, factors[i1]);
    FloatVector f2 = FloatVector.broadcast(FLOAT, factors[i2]);
    FloatVector f3 = FloatVector.broadcast(FLOAT, factors[i3]);
    for (int j = 0, end = padded(length); j < end; j += LANES) {
      FloatVector sum = FloatVector.fromArray(FLOAT, out, j);
      sum = FloatVector.fromArray(FLOAT, row0, j).fma(f0, sum);
      sum = FloatVector.fromArray(FLOAT, row1, j).fma(f1, sum);
      sum = FloatVector.fromArray(FLOAT, row2, j).fma(f2, sum);
      FloatVector.fromArray(FLOAT, row3, j).fma(f3, sum).intoArray(out, j);
    }
  }
}
