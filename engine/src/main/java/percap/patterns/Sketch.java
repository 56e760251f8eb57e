package percap.patterns;

import percap.kernel.ByteKernels;
import percap.kernel.Kernels;
import percap.parallel.Split;

/**
 * Real patterns rounded to int8, each on a scale of its own. Its products are right to about 1% of
 * a typical entry, and read a quarter of the memory that floats do.
 */
final class Sketch implements FloatProducts {
  private final FloatProducts codes;
  private final int dimension;
  private final float[] scales;
  private final float[] overRows;
  private final float[] overColumns;

  Sketch(Patterns patterns) {
    int count = patterns.count();
    dimension = patterns.dimension();
    scales = Kernels.floats(count);
    overRows = Kernels.floats(count);
    overColumns = Kernels.floats(dimension + ByteKernels.GROUP);
    ByteCodes bytes = new ByteCodes(count, dimension);
    Split.over(
        count,
        1,
        (double) count * dimension,
        (from, to) -> {
          double[] row = new double[overColumns.length];
          for (int i = from; i < to; i++) {
            patterns.row(i, row);
            scales[i] = (float) Math.max(Float.MIN_NORMAL, largest(row) / Byte.MAX_VALUE);
            bytes.set(i, row, 1.0 / scales[i]);
          }
        });
    codes = bytes.products();
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    System.arraycopy(weights, 0, overColumns, 0, dimension);
    codes.fields(overColumns, count, out);
    for (int i = 0; i < count; i++) {
      out[i] *= scales[i];
    }
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    for (int i = 0; i < count; i++) {
      overRows[i] = scales[i] * multipliers[i];
    }
    codes.combine(overRows, count, overColumns);
    System.arraycopy(overColumns, 0, out, 0, Kernels.padded(dimension));
  }

  /** Magnitudes are ordered as their bits are, and the JIT vectorises the maximum of those. */
  private static double largest(double[] row) {
    long largest = 0;
    for (double entry : row) {
      largest = Math.max(largest, Double.doubleToRawLongBits(entry) & Long.MAX_VALUE);
    }
    return Double.longBitsToDouble(largest);
  }
}
