package percap.internal.linear;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.FLOATS;
import static percap.internal.kernel.Kernels.PAD;

import org.jspecify.annotations.Nullable;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.internal.matrix.FloatProducts;
import percap.internal.matrix.PatternMatrix;
import percap.internal.matrix.Products;
import percap.internal.matrix.Sketch;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;

/**
 * A problem's patterns as the solvers see them. A bias is one more coordinate, at index N, which
 * holds a large multiple of the label; so its weight adds little to |w|.
 */
public final class PatternOperator {
  /** Bounds on the largest margin that differ by no more than this share count as met. */
  public static final double MARGIN_ACCURACY = 1e-6;

  /** The share by which a search means them to differ at most. */
  public static final double MARGIN_AIM = MARGIN_ACCURACY / 10;

  /** What a shortened pattern is asked for beyond its level. */
  private static final double SPARE_LEVEL = 1e-8;

  /** Roughly the time of an iteration for each entry, in floats and in doubles. */
  private static final double FLOAT_NANOS = 0.15;

  private static final double DOUBLE_NANOS = 2;

  public final Problem problem;

  /** The storage of the problem's patterns. */
  public final PatternMatrix patterns;

  public final SearchMonitor monitor;

  /** N. */
  public final int inputs;

  /** N, or N + 1 with a bias. */
  public final int dimension;

  /** The patterns' typical length; never 0. */
  public final double length;

  /** The magnitude of the bias coordinate; 0 without a bias. */
  public final double biasScale;

  /**
   * The share of the margin that each pattern is asked for. A shortened pattern is asked for a
   * little more than its {@link PatternMatrix#level level}, which may be far below the rounding
   * error.
   */
  public final double[] levels;

  /** The share to which the largest margin is found. */
  public final double accuracy;

  private final boolean uniform;
  private final Products products;
  private FloatProducts floats;
  private @Nullable Sketch sketch;
  private final float[] floatColumn;
  private final double[] column;

  public PatternOperator(Problem problem, SearchMonitor monitor) {
    this.monitor = monitor;
    patterns = Handles.open(problem.patterns());
    this.problem = problem;
    inputs = patterns.dimension();
    dimension = problem.bias() ? inputs + 1 : inputs;
    length = patterns.length() > 0 ? patterns.length() : 1;
    biasScale = problem.bias() ? 2 * length : 0;
    products = patterns.products();
    floats = products;
    floatColumn = Kernels.floats(problem.bias() ? problem.count() : 0);
    column = new double[floatColumn.length];
    for (int i = 0; problem.bias() && i < problem.count(); i++) {
      column[i] = biasScale * patterns.label(i) * patterns.level(i);
      floatColumn[i] = (float) column[i];
    }
    levels = new double[problem.count()];
    boolean shortened = false;
    for (int i = 0; i < levels.length; i++) {
      levels[i] = Math.min(1, patterns.level(i) + SPARE_LEVEL);
      shortened |= levels[i] < 1;
    }
    uniform = !shortened;
    accuracy = MARGIN_AIM / (uniform ? 100 : 2);
  }

  /** With a bias the multipliers of each label have a sum of their own, numbered 0 and 1. */
  public static int side(Problem problem, int pattern) {
    return problem.bias() && problem.patterns().label(pattern) < 0 ? 1 : 0;
  }

  /** Writes a folded pattern, and after it its label if there is a bias. */
  public static void row(Problem problem, int pattern, double[] out) {
    problem.patterns().row(pattern, out);
    if (problem.bias()) {
      out[problem.patterns().dimension()] = problem.patterns().label(pattern);
    }
  }

  /** The sketch of the patterns, if they have one. It is made on first use. */
  public @Nullable Sketch sketch() {
    if (sketch == null) {
      sketch = products.sketch();
    }
    return sketch;
  }

  /** Frees the sketch's memory. */
  public void dropSketch() {
    sketch = null;
  }

  /** Takes the float products from a sketch, or with null from the patterns again. */
  public void steerBy(@Nullable Sketch sketch) {
    floats = sketch == null ? products : sketch;
  }

  public void fields(float[] weights, int count, float[] out) {
    monitor.spend(FLOAT_NANOS * count * inputs);
    float biasWeight = weights[inputs];
    weights[inputs] = 0;
    floats.fields(weights, count, out);
    weights[inputs] = biasWeight;
    if (problem.bias()) {
      FLOATS.mix(biasWeight, floatColumn, 1, out, out, count);
    }
  }

  public void fields(double[] weights, int count, double[] out) {
    monitor.spend(DOUBLE_NANOS * count * inputs);
    products.fields(weights, count, out);
    if (problem.bias()) {
      DOUBLES.addScaled(weights[inputs], column, out, count);
    }
  }

  public void combine(float[] multipliers, int count, float[] out) {
    floats.combine(multipliers, count, out);
    if (problem.bias()) {
      out[inputs] = FLOATS.dot(multipliers, floatColumn, count);
    }
  }

  public void combine(double[] multipliers, int count, double[] out) {
    products.combine(multipliers, count, out);
    if (problem.bias()) {
      out[inputs] = DOUBLES.dot(multipliers, column, count);
    }
  }

  /** The scalar product of two vectors without their bias coordinates. */
  public float inputDot(float[] x, float[] y) {
    float biasWeight = x[inputs];
    x[inputs] = 0;
    float product = FLOATS.dot(x, y, inputs);
    x[inputs] = biasWeight;
    return product;
  }

  /**
   * Takes a step of the method of multipliers that frees the bias entirely from |w|. Only a margin
   * needs it: scaling a coordinate cannot change whether patterns are separable at all.
   */
  public void freeBias(double[] multipliers, double[] weights, double[] fields) {
    if (problem.bias()) {
      double imbalance = DOUBLES.dot(multipliers, column, problem.count());
      weights[inputs] += imbalance;
      DOUBLES.addScaled(imbalance, column, fields, problem.count());
    }
  }

  /** Gathers 16 patterns; a negative number leaves a blank. */
  public BlockCholesky.Block block(int[] rows) {
    return new Lifted(rows);
  }

  /**
   * Sixteen patterns, each <i>lifted</i> by one more coordinate that equals {@link #length}, times
   * its level.
   */
  private final class Lifted implements BlockCholesky.Block {
    private final Products.Block packed;
    private final double[] biases = new double[PAD];
    private final int[] rows;

    Lifted(int[] rows) {
      this.rows = rows.clone();
      packed = products.block(rows);
      for (int i = 0; problem.bias() && i < PAD; i++) {
        biases[i] = rows[i] < 0 ? 0 : column[rows[i]];
      }
    }

    @Override
    public int slabs() {
      return packed.slabs();
    }

    @Override
    public void gram(BlockCholesky.Block block, int slab, double[] tile, int[] scratch) {
      Lifted other = (Lifted) block;
      packed.negatedOverlaps(other.packed, slab, tile, scratch);
      if (slab + 1 < slabs()) {
        return;
      }
      double lift = length * length;
      for (int i = 0; i < PAD * PAD; i++) {
        tile[i] = lift - tile[i];
      }
      for (int i = 0; !uniform && i < PAD * PAD; i++) {
        tile[i] += lift * (level(i / PAD) * other.level(i % PAD) - 1);
      }
      for (int i = 0; problem.bias() && i < PAD * PAD; i++) {
        tile[i] += biases[i / PAD] * other.biases[i % PAD];
      }
    }

    private double level(int place) {
      return rows[place] < 0 ? 1 : levels[rows[place]];
    }
  }
}
