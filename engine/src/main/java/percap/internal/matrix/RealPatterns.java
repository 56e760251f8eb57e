package percap.internal.matrix;

import percap.internal.kernel.Kernels;
import percap.internal.work.Split;

/** Real patterns, as floats. */
public final class RealPatterns implements PatternMatrix, Codes {
  private final float[][] rows;
  private final byte[] labels;
  private final int dimension;
  private final double length;

  private RealPatterns(Builder builder) {
    rows = builder.rows;
    labels = builder.labels;
    dimension = builder.dimension;
    double[] squares = new double[rows.length];
    Split.over(
        rows.length,
        1,
        0.3 * rows.length * dimension,
        (from, to) -> {
          double[] row = Kernels.doubles(dimension);
          for (int i = from; i < to; i++) {
            row(i, row);
            squares[i] = Kernels.DOUBLES.dot(row, row, dimension);
          }
        });
    double total = 0;
    for (double square : squares) {
      total += square;
    }
    length = Math.sqrt(total / rows.length);
  }

  @Override
  public int count() {
    return rows.length;
  }

  @Override
  public int dimension() {
    return dimension;
  }

  @Override
  public int label(int pattern) {
    return labels[pattern];
  }

  @Override
  public double length() {
    return length;
  }

  @Override
  public void slice(int pattern, int from, int to, double[] out) {
    float[] row = rows[pattern];
    for (int j = 0; j < to - from; j++) {
      out[j] = row[from + j];
    }
  }

  @Override
  public Products products() {
    return new RowProducts(
        this,
        new DenseProducts(rows.length, dimension, 0.1) {
          @Override
          void multiplyRows(int from, int to, float[] weights, float[] out) {
            Kernels.FLOATS.multiply(rows, from, to, weights, dimension, out);
          }

          @Override
          void combineRows(int from, int to, float[] multipliers, float[] out) {
            Kernels.FLOATS.combine(rows, from, to, multipliers, dimension, out);
          }
        },
        true);
  }

  /** Builds {@link RealPatterns}. */
  public static final class Builder implements PatternBuilder {
    private final float[][] rows;
    private final byte[] labels;
    private final int dimension;

    /** The patterns are the inputs rounded to floats. */
    public Builder(int count, int dimension) {
      this.rows = new float[count][];
      this.labels = new byte[count];
      this.dimension = dimension;
    }

    @Override
    public void set(int pattern, double[] input, int label) {
      double fold = label;
      float[] row = new float[Kernels.padded(dimension)];
      rows[pattern] = row;
      for (int j = 0; j < dimension; j++) {
        row[j] = (float) (fold * input[j]);
      }
      labels[pattern] = (byte) label;
    }

    @Override
    public PatternMatrix build() {
      return new RealPatterns(this);
    }
  }
}
