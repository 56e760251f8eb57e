package percap.internal.kernel;

/** Kernels on floats. Each works on {@code padded(length)} entries of every vector it is given. */
public interface FloatKernels {
  float dot(float[] x, float[] y, int length);

  /** Sets {@code out = a x + b y}; {@code out} may be either input. */
  void mix(float a, float[] x, float b, float[] y, float[] out, int length);

  /** Sets {@code out = max(0, level - fields)}, and clears its padding. */
  void shortfalls(float level, float[] fields, float[] out, int length);

  /** Sets {@code out[i] = rows[i] . weights} for i from {@code from} up to {@code to}. */
  default void multiply(
      float[][] rows, int from, int to, float[] weights, int length, float[] out) {
    for (int i = from; i < to; i++) {
      out[i] = dot(rows[i], weights, length);
    }
  }

  /** Sets {@code out} to the sum of {@code factors[i] rows[i]}, never reading a row of factor 0. */
  void combine(float[][] rows, int from, int to, float[] factors, int length, float[] out);
}
