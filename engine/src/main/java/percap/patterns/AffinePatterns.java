package percap.patterns;

import static percap.kernel.Kernels.DOUBLES;
import static percap.kernel.Kernels.FLOATS;

import java.util.Arrays;
import percap.kernel.ByteKernels;
import percap.kernel.Kernels;

/**
 * {@link Samples} seen in some units: entry j of pattern i is factor(i) (x - shift(j)) scale(j),
 * and a factor has the sign of its label. There may be one more column, which is 1 before folding.
 */
public final class AffinePatterns implements Patterns {
  /** Rows whose lengths differ by no more than this power of two are left alone. */
  private static final int TOLERATED = 3;

  private final Samples samples;
  private final double[] factors;
  private final double[] shifts;
  private final double[] scales;
  private final boolean asGiven;

  /** Found on first use. Threads may race for it, as all find the same. */
  private volatile double length = Double.NaN;

  private AffinePatterns(
      Samples samples, double[] factors, double[] shifts, double[] scales, boolean asGiven) {
    this.samples = samples;
    this.factors = factors;
    this.shifts = shifts;
    this.scales = scales;
    this.asGiven = asGiven;
  }

  static AffinePatterns asGiven(Samples samples, double[] labels) {
    double[] ones = new double[samples.dimension()];
    Arrays.fill(ones, 1);
    return new AffinePatterns(samples, labels, new double[ones.length], ones, true);
  }

  /** The samples with one scale, a power of two, for all columns; so margins keep their meaning. */
  public AffinePatterns isometric(boolean centred) {
    double[] shift = centred ? samples.columns.means : new double[samples.dimension()];
    double largest = 0;
    for (int j = 0; j < shift.length; j++) {
      largest = Math.max(largest, size(j, shift[j]));
    }
    double[] scale = new double[shift.length];
    Arrays.fill(scale, inverse(largest));
    return new AffinePatterns(samples, factors, shift, scale, false);
  }

  /** The samples with columns and rows of about one size. A bias becomes the last column. */
  public AffinePatterns standardised(boolean bias) {
    int inputs = samples.dimension();
    double[] shift = Arrays.copyOf(bias ? samples.columns.means : new double[0], inputs);
    double[] scale = new double[bias ? inputs + 1 : inputs];
    Arrays.setAll(scale, j -> j < inputs ? inverse(size(j, shift[j])) : 1);
    AffinePatterns scaled = new AffinePatterns(samples, factors.clone(), shift, scale, false);
    double[] squares = scaled.squares();
    double total = 0;
    for (int i = 0; i < squares.length; i++) {
      int excess = squares[i] > 0 ? Math.getExponent(squares[i] / scale.length) / 2 : 0;
      double factor = Math.abs(excess) > TOLERATED ? Math.scalb(1.0, -excess) : 1;
      scaled.factors[i] *= factor;
      total += factor * factor * squares[i];
    }
    scaled.length = Math.sqrt(total / squares.length);
    return scaled;
  }

  public double factor(int pattern) {
    return factors[pattern];
  }

  public double shift(int column) {
    return shifts[column];
  }

  public double scale(int column) {
    return scales[column];
  }

  @Override
  public int count() {
    return factors.length;
  }

  @Override
  public int dimension() {
    return scales.length;
  }

  @Override
  public int label(int pattern) {
    return factors[pattern] > 0 ? 1 : -1;
  }

  @Override
  public double length() {
    if (Double.isNaN(length)) {
      length = Math.sqrt(Arrays.stream(squares()).sum() / count());
    }
    return length;
  }

  @Override
  public void slice(int pattern, int from, int to, double[] out) {
    int end = Math.min(to, shifts.length);
    double factor = factors[pattern];
    samples.packing.slice(pattern, from, end, out);
    if (asGiven) {
      for (int j = 0; j < end - from; j++) {
        out[j] *= factor;
      }
    } else if (from == 0) {
      // The JIT vectorises a loop only if its arrays share an index.
      for (int j = 0; j < end; j++) {
        out[j] = (out[j] - shifts[j]) * scales[j] * factor;
      }
    } else {
      for (int j = from; j < end; j++) {
        out[j - from] = (out[j - from] - shifts[j]) * scales[j] * factor;
      }
    }
    if (to > end) {
      out[end - from] = factor;
    }
  }

  @Override
  public Products products() {
    return new RowProducts(
        this, new Search(), samples.storage().compareTo(Samples.Storage.INT8) > 0);
  }

  private double size(int column, double shift) {
    return Math.hypot(samples.columns.spreads[column], samples.columns.means[column] - shift);
  }

  /** A power of two that brings a size to between 0.7 and 1.4. */
  private static double inverse(double size) {
    return size > 0 ? Math.scalb(1.0, -Math.max(-1000, Math.getExponent(Math.sqrt(2) * size))) : 1;
  }

  private double[] squares() {
    double[] squares = new double[count()];
    double[] row = Kernels.doubles(dimension());
    for (int i = 0; i < squares.length; i++) {
      row(i, row);
      squares[i] = DOUBLES.dot(row, row, dimension());
    }
    return squares;
  }

  /** Before its factor, an entry is its column's intercept, plus its slope times the code. */
  private final class Search implements FloatProducts {
    private final FloatProducts codes = samples.packing.codes().products();
    private final float[] slopes = Kernels.floats(dimension());
    private final float[] intercepts = Kernels.floats(dimension());
    private final float[] overColumns = Kernels.floats(dimension() + ByteKernels.GROUP);
    private final float[] rowFactors = Kernels.floats(count());
    private final float[] overRows = Kernels.floats(count());

    Search() {
      Arrays.fill(intercepts, 0, dimension(), 1);
      for (int j = 0; j < shifts.length; j++) {
        slopes[j] = (float) (samples.packing.scales[j] * scales[j]);
        intercepts[j] = (float) ((samples.packing.offsets[j] - shifts[j]) * scales[j]);
      }
      for (int i = 0; i < factors.length; i++) {
        rowFactors[i] = (float) factors[i];
      }
    }

    @Override
    public void fields(float[] weights, int count, float[] out) {
      for (int j = 0; j < scales.length; j++) {
        overColumns[j] = slopes[j] * weights[j];
      }
      codes.fields(overColumns, count, out);
      float common = FLOATS.dot(intercepts, weights, scales.length);
      for (int i = 0; i < count; i++) {
        out[i] = rowFactors[i] * (out[i] + common);
      }
    }

    @Override
    public void combine(float[] multipliers, int count, float[] out) {
      for (int i = 0; i < count; i++) {
        overRows[i] = rowFactors[i] * multipliers[i];
      }
      Arrays.fill(overRows, count, Kernels.padded(count) + Integer.SIZE, 0);
      codes.combine(overRows, count, overColumns);
      float total = FLOATS.dot(rowFactors, multipliers, count);
      for (int j = 0, end = Kernels.padded(scales.length); j < end; j++) {
        out[j] = slopes[j] * overColumns[j] + intercepts[j] * total;
      }
    }
  }
}
