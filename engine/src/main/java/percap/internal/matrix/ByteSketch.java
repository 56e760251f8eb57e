package percap.internal.matrix;

import java.util.Arrays;
import java.util.stream.IntStream;
import percap.internal.kernel.ByteKernels;
import percap.internal.kernel.Kernels;
import percap.internal.work.Split;

/**
 * Real patterns rounded to int8, each on a scale of its own. Its products are right to about 1% of
 * a typical entry, and read a quarter of the memory that floats do.
 */
final class ByteSketch implements Sketch {
  private final ByteCodes bytes;
  private final int patternCount;
  private final int dimension;
  private final float[] scales;
  private final float[] overRows;
  private final float[] overColumns;

  /** The patterns in focus, and their products. */
  private int[] kept;

  private FloatProducts codes;

  ByteSketch(PatternMatrix patterns) {
    int count = patterns.count();
    dimension = patterns.dimension();
    scales = Kernels.floats(count);
    overRows = Kernels.floats(count);
    overColumns = Kernels.floats(dimension + ByteKernels.GROUP);
    bytes = new ByteCodes(count, dimension);
    Split.over(
        count,
        1,
        (double) count * dimension,
        (from, to) -> {
          double[] row = new double[dimension];
          for (int i = from; i < to; i++) {
            patterns.row(i, row);
            double largest = Magnitudes.largest(row, dimension);
            scales[i] = (float) Math.max(Float.MIN_NORMAL, largest / Byte.MAX_VALUE);
            bytes.set(i, row, 1.0 / scales[i]);
          }
        });
    patternCount = count;
    kept = IntStream.range(0, count).toArray();
    codes = bytes.products();
  }

  @Override
  public void unfocus() {
    kept = IntStream.range(0, patternCount).toArray();
    codes = bytes.products();
  }

  @Override
  public boolean focus(float[] fields, int count, float ceiling) {
    int[] rows = new int[count];
    int size = 0;
    for (int i = 0; i < count; i++) {
      rows[size] = i;
      size += fields[i] > ceiling ? 0 : 1;
    }
    kept = Arrays.copyOf(rows, Math.max(1, size));
    codes = bytes.select(kept).products();
    return true;
  }

  @Override
  public boolean isFine() {
    return false;
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    System.arraycopy(weights, 0, overColumns, 0, dimension);
    codes.fields(overColumns, kept.length, overRows);
    Arrays.fill(out, 0, count, 0);
    for (int k = 0; k < kept.length && kept[k] < count; k++) {
      out[kept[k]] = scales[kept[k]] * overRows[k];
    }
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    for (int k = 0; k < kept.length; k++) {
      overRows[k] = kept[k] < count ? scales[kept[k]] * multipliers[kept[k]] : 0;
    }
    codes.combine(overRows, kept.length, overColumns);
    System.arraycopy(overColumns, 0, out, 0, Kernels.padded(dimension));
  }
}
