package percap.patterns;

import static percap.kernel.Kernels.DOUBLES;
import static percap.kernel.Kernels.FLOATS;
import static percap.kernel.Kernels.PAD;

import java.util.Arrays;
import percap.kernel.Kernels;

/** Products of real patterns. The double ones widen a row at a time, within the cache. */
final class RealProducts implements Products {
  private final Patterns patterns;
  private final float[][] rows;
  private final int dimension;
  private final double[] row;

  RealProducts(Patterns patterns, float[][] rows) {
    this.patterns = patterns;
    this.rows = rows;
    dimension = patterns.dimension();
    row = Kernels.doubles(dimension);
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    FLOATS.multiply(rows, count, weights, dimension, out);
  }

  @Override
  public void fields(double[] weights, int count, double[] out) {
    for (int i = 0; i < count; i++) {
      patterns.row(i, row);
      out[i] = DOUBLES.dot(row, weights, dimension);
    }
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    FLOATS.combine(rows, count, multipliers, dimension, out);
  }

  @Override
  public void combine(double[] multipliers, int count, double[] out) {
    Arrays.fill(out, 0, dimension, 0);
    for (int i = 0; i < count; i++) {
      if (multipliers[i] != 0) {
        patterns.row(i, row);
        DOUBLES.addScaled(multipliers[i], row, out, dimension);
      }
    }
  }

  @Override
  public Block block(int[] numbers) {
    double[] panel = new double[PAD * dimension];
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
    public void negatedOverlaps(Block other, double[] tile) {
      Arrays.fill(tile, 0);
      DOUBLES.subtractProduct(panel, ((RealBlock) other).panel, 0, panel.length / PAD, tile);
    }
  }
}
