package percap.internal.matrix;

import static percap.internal.kernel.ByteKernels.GROUP;
import static percap.internal.kernel.DoubleKernels.SLAB;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.internal.kernel.Kernels;
import percap.internal.work.Split;

/** Products in doubles, a row at a time within the cache, beside a storage's own in floats. */
public final class RowProducts implements Products {
  private static final int SLICE = 1024;
  private static final double NANOS_PER_ENTRY = 0.3;

  /** Fewer entries stay in the second-level cache, where floats are as quick. */
  private static final int LEAST_SKETCHED = 1 << 17;

  private final PatternMatrix patterns;
  private final FloatProducts floats;
  private final boolean wide;
  private final int dimension;

  /** {@code wide} says that the storage takes more than a byte for an entry. */
  public RowProducts(PatternMatrix patterns, FloatProducts floats, boolean wide) {
    this.wide = wide;
    this.patterns = patterns;
    this.floats = floats;
    dimension = patterns.dimension();
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    floats.fields(weights, count, out);
  }

  @Override
  public void fields(double[] weights, int count, double[] out) {
    Split.over(
        count,
        PAD,
        nanos(count),
        (from, to) -> {
          double[] row = Kernels.doubles(dimension);
          for (int i = from; i < to; i++) {
            patterns.row(i, row);
            out[i] = DOUBLES.dot(row, weights, dimension);
          }
        });
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    floats.combine(multipliers, count, out);
  }

  @Override
  public void combine(double[] multipliers, int count, double[] out) {
    Split.over(
        dimension,
        SLICE,
        nanos(count),
        (from, to) -> {
          double[] slice = Kernels.doubles(to - from);
          double[] sum = new double[slice.length];
          for (int i = 0; i < count; i++) {
            if (multipliers[i] != 0) {
              patterns.slice(i, from, to, slice);
              DOUBLES.addScaled(multipliers[i], slice, sum, to - from);
            }
          }
          System.arraycopy(sum, 0, out, from, to - from);
        });
  }

  @Override
  public @Nullable Sketch sketch() {
    boolean large = (long) patterns.count() * dimension >= LEAST_SKETCHED && dimension >= 2 * GROUP;
    return large && wide ? new ByteSketch(patterns) : null;
  }

  private double nanos(int count) {
    return NANOS_PER_ENTRY * count * dimension;
  }

  @Override
  public Block block(int[] numbers) {
    double[] panel = new double[PAD * dimension];
    double[] row = new double[dimension];
    for (int i = 0; i < PAD; i++) {
      if (numbers[i] >= 0) {
        patterns.row(numbers[i], row);
        for (int j = 0; j < dimension; j++) {
          panel[PAD * j + i] = row[j];
        }
      }
    }
    return new RealBlock(panel);
  }

  private static final class RealBlock implements Block {
    private final double[] panel;

    RealBlock(double[] panel) {
      this.panel = panel;
    }

    @Override
    public int slabs() {
      return Math.ceilDiv(panel.length, PAD * SLAB);
    }

    @Override
    public void negatedOverlaps(Block other, int slab, double[] tile, int[] scratch) {
      if (slab == 0) {
        Arrays.fill(tile, 0);
      }
      int end = Math.min(panel.length / PAD, SLAB * (slab + 1));
      DOUBLES.subtractProduct(panel, ((RealBlock) other).panel, SLAB * slab, end, tile);
    }
  }
}
