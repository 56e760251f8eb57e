package percap.internal.kernel;

import static percap.internal.kernel.Kernels.padded;

import java.util.Arrays;

final class ScalarFloats implements FloatKernels {
  @Override
  public float dot(float[] x, float[] y, int length) {
    float even = 0;
    float odd = 0;
    for (int j = 0, end = padded(length); j < end; j += 4) {
      even += x[j] * y[j] + x[j + 2] * y[j + 2];
      odd += x[j + 1] * y[j + 1] + x[j + 3] * y[j + 3];
    }
    return even + odd;
  }

  @Override
  public void mix(float a, float[] x, float b, float[] y, float[] out, int length) {
    for (int j = 0, end = padded(length); j < end; j++) {
      out[j] = a * x[j] + b * y[j];
    }
  }

  @Override
  public void shortfalls(float level, float[] fields, float[] out, int length) {
    for (int i = 0; i < length; i++) {
      out[i] = Math.max(0, level - fields[i]);
    }
    Arrays.fill(out, length, padded(length), 0);
  }

  @Override
  public void combine(float[][] rows, int from, int to, float[] factors, int length, float[] out) {
    Arrays.fill(out, 0, padded(length), 0);
    for (int i = from; i < to; i++) {
      if (factors[i] != 0) {
        mix(factors[i], rows[i], 1, out, out, length);
      }
    }
  }
}
