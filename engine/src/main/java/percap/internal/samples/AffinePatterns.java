package percap.internal.samples;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.FLOATS;

import java.util.Arrays;
import java.util.stream.IntStream;
import percap.internal.kernel.ByteKernels;
import percap.internal.kernel.Kernels;
import percap.internal.matrix.FloatProducts;
import percap.internal.matrix.PatternBuilder;
import percap.internal.matrix.PatternMatrix;
import percap.internal.matrix.Products;
import percap.internal.matrix.RealPatterns;
import percap.internal.matrix.RowProducts;
import percap.internal.packing.Storage;

/**
 * {@link SampleMatrix} seen in some units: entry j of pattern i is factor(i) (x - shift(j))
 * scale(j), and a factor has the sign of its label. There may be one more column, which is 1 before
 * folding.
 */
public final class AffinePatterns implements PatternMatrix {
  /** Rows whose lengths differ by no more than this power of two are left alone. */
  private static final int TOLERATED = 3;

  private enum Kind {
    AS_GIVEN,
    SCALED,
    STANDARDISED
  }

  private final SampleMatrix samples;
  private final double[] factors;
  private final double[] shifts;
  private final double[] scales;
  private final Kind kind;

  /** Found on first use. Threads may race for it, as all find the same. */
  private volatile double length = Double.NaN;

  private AffinePatterns(
      SampleMatrix samples, double[] factors, double[] shifts, double[] scales, Kind kind) {
    this.samples = samples;
    this.factors = factors;
    this.shifts = shifts;
    this.scales = scales;
    this.kind = kind;
  }

  static AffinePatterns asGiven(SampleMatrix samples, double[] labels) {
    double[] ones = new double[samples.dimension()];
    Arrays.fill(ones, 1);
    return new AffinePatterns(samples, labels, new double[ones.length], ones, Kind.AS_GIVEN);
  }

  /** The samples that these are a view of. */
  public SampleMatrix samples() {
    return samples;
  }

  /** Whether the units are the caller's own. */
  public boolean areAsGiven() {
    return kind == Kind.AS_GIVEN;
  }

  /** Other samples of the same rows, with these labels. */
  public PatternMatrix relabel(SampleMatrix others) {
    return others.labelled(IntStream.range(0, count()).map(this::label).toArray());
  }

  /**
   * The samples with these scales, for questions about a margin. A row with outliers is shortened,
   * and its {@link #level} says by how much.
   */
  public AffinePatterns scaled(boolean centred, double[] scale) {
    AffinePatterns scaled =
        new AffinePatterns(samples, factors.clone(), shifts(centred), scale, Kind.SCALED);
    if (samples.bulk().hasOutliers) {
      double[] sizes = sizes(centred);
      double usual = 0;
      for (int j = 0; j < scale.length; j++) {
        usual += Math.pow(scale[j] * sizes[j], 2);
      }
      scaled.equaliseRows(usual, false);
    }
    return scaled;
  }

  /** The samples with columns and rows of about one size. A bias becomes the last column. */
  public AffinePatterns standardised(boolean bias) {
    int inputs = samples.dimension();
    double[] scale = new double[bias ? inputs + 1 : inputs];
    double[] sizes = sizes(bias);
    Arrays.setAll(scale, j -> j < inputs ? inverse(sizes[j]) : 1);
    AffinePatterns scaled =
        new AffinePatterns(samples, factors.clone(), shifts(bias), scale, Kind.STANDARDISED);
    scaled.equaliseRows(scale.length, true);
    return scaled;
  }

  /** Each column's size, about its centre or about 0, as far as it matters with these labels. */
  public double[] sizes(boolean centred) {
    return samples.bulk().sizes(samples, factors, centred);
  }

  private double[] shifts(boolean centred) {
    return centred ? samples.bulk().centres : new double[samples.dimension()];
  }

  /** Brings rows to about this squared length, by powers of two. */
  private void equaliseRows(double usual, boolean stretch) {
    double[] squares = squares();
    double total = 0;
    for (int i = 0; i < squares.length; i++) {
      int excess = squares[i] > 0 ? Math.getExponent(squares[i] / usual) / 2 : 0;
      double factor =
          (stretch ? Math.abs(excess) : excess) > TOLERATED ? Math.scalb(1.0, -excess) : 1;
      factors[i] *= factor;
      total += factor * factor * squares[i];
    }
    length = Math.sqrt(total / squares.length);
  }

  @Override
  public double level(int pattern) {
    return kind == Kind.SCALED ? Math.abs(factors[pattern]) : 1;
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
    if (areAsGiven()) {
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
    // Beside an outlier, the samples' own floats have no digits left for the other values.
    FloatProducts floats =
        !areAsGiven() && samples.bulk().hasOutliers ? repacked().products() : new Search();
    return new RowProducts(this, floats, samples.storage().compareTo(Storage.INT8) > 0);
  }

  private PatternMatrix repacked() {
    PatternBuilder builder = new RealPatterns.Builder(count(), dimension());
    double[] row = new double[dimension()];
    for (int i = 0; i < count(); i++) {
      row(i, row);
      builder.set(i, row, 1);
    }
    return builder.build();
  }

  /** A power of two that brings a size to between 0.7 and 1.4. */
  public static double inverse(double size) {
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
