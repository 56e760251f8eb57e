package percap.internal.conditioning;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import percap.internal.kernel.Kernels;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Split;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * An orthogonal basis for the columns of a problem whose rows have weights, by Gram-Schmidt in
 * double-double arithmetic, which has 32 digits. A bias is the first column, so the rest are
 * centred.
 *
 * <p>It starts from the values as given. So a difference in their last digit is a direction like
 * any other, while a column that others add up to exactly is none.
 */
public final class Whitening implements CoordinateChange {
  /** A column is taken once this share of it lies outside the basis, trying the largest first. */
  private static final double[] SHARES = {1e-3, 1e-7, 1e-12, 1e-18, 0};

  /** The rounding error of a column, as a share of all that went into it, with room to spare. */
  private static final double NOISE = 1e-28;

  /**
   * Columns that threads work on at once, and those of them that share one reading of the basis.
   */
  private static final int BATCH = 32;

  private static final int TOGETHER = 4;

  private static final MathContext DIGITS = new MathContext(50);

  private final Problem original;
  private final double[] rowWeights;
  private final int count;
  private final List<Column> basis = new ArrayList<>();

  /** A column, less multiples of those in the basis. */
  private final class Column {
    /** The input that it was; -1 for the bias. */
    final int input;

    final double[] high = Kernels.doubles(count);
    final double[] low = new double[count];

    /** The multiples, for each time that it was orthogonalised. */
    final List<double[]> removed = new ArrayList<>();

    int exponent;
    double squares;
    double squaredNoise;

    Column(int input) {
      this.input = input;
    }

    /** Applies the rows' weights, exactly, and scales the column to a length from 1 to 2. */
    void prepare(double[] weights) {
      double largest = 0;
      for (int i = 0; i < count; i++) {
        largest = Math.max(largest, Math.abs(high[i] * weights[i]));
      }
      exponent = -Math.getExponent(largest);
      for (int i = 0; i < count; i++) {
        double entry = Math.scalb(high[i], exponent);
        high[i] = entry * weights[i];
        low[i] = Math.fma(entry, weights[i], -high[i]);
      }
      squares = DOUBLES.dot(high, high, count);
      squaredNoise = NOISE * NOISE * squares;
    }

    boolean isNoise() {
      return squares <= squaredNoise;
    }

    /** Subtracts its part along one of the basis, in the pass that was begun last. */
    void remove(int k) {
      Column other = basis.get(k);
      double multiple = DOUBLES.dot(high, other.high, count) / other.squares;
      subtract(multiple, other.high, other.low);
      squaredNoise += multiple * multiple * other.squaredNoise;
      removed.getLast()[k] = multiple;
    }

    /** Ends a pass. That leaves 1e-16 of what it removes, so after nearly all it needs another. */
    boolean isSettled() {
      double before = squares;
      squares = DOUBLES.dot(high, high, count);
      return isNoise() || !(squares < 0.01 * before);
    }

    private void subtract(double multiple, double[] otherHigh, double[] otherLow) {
      for (int i = 0; i < low.length; i++) {
        double product = multiple * otherHigh[i];
        double productError = Math.fma(multiple, otherHigh[i], -product) + multiple * otherLow[i];
        double sum = high[i] - product;
        double part = sum - high[i];
        double rest = ((high[i] - (sum - part)) - (product + part)) + (low[i] - productError);
        high[i] = sum + rest;
        low[i] = rest - (high[i] - sum);
      }
    }
  }

  public Whitening(Problem original, double[] weights, SearchMonitor monitor) {
    CoordinateChange.require(original.domain().allowsRotation(), "whitening", original);
    this.original = original;
    rowWeights = weights.clone();
    count = original.count();
    monitor.enter(SearchMonitor.Stage.WHITENING);
    HeapGuard.require(
        "deciding " + count + " rows in higher precision",
        2.0 * Double.BYTES * count * original.patterns().dimension());
    List<Column> waiting = read();
    waiting.forEach(column -> column.prepare(weights));
    for (double share : SHARES) {
      for (int first = 0; first < waiting.size() && basis.size() < count; first += BATCH) {
        monitor.step();
        extend(waiting.subList(first, Math.min(waiting.size(), first + BATCH)), share);
      }
      waiting.removeIf(column -> column.isNoise() || basis.contains(column));
    }
  }

  /** Adds the columns that have this share outside the basis. Threads share the earlier basis. */
  private void extend(List<Column> batch, double share) {
    int earlier = basis.size();
    Split.over(
        batch.size(),
        TOGETHER,
        (double) batch.size() * earlier * count,
        (from, to) -> {
          for (int first = from; first < to; first += TOGETHER) {
            orthogonalise(batch.subList(first, Math.min(to, first + TOGETHER)), 0);
          }
        });
    for (Column column : batch) {
      if (basis.size() < count) {
        orthogonalise(List.of(column), earlier);
        if (!column.isNoise() && column.squares > share * share) {
          basis.add(column);
        }
      }
    }
  }

  /** Makes columns orthogonal to the basis, as they already are to its {@code first} members. */
  private void orthogonalise(List<Column> columns, int first) {
    List<Column> open = new ArrayList<>(columns);
    open.removeIf(Column::isNoise);
    for (int start = first; start < basis.size() && !open.isEmpty(); start = 0) {
      open.forEach(column -> column.removed.add(new double[basis.size()]));
      for (int k = start; k < basis.size(); k++) {
        for (Column column : open) {
          column.remove(k);
        }
      }
      open.removeIf(Column::isSettled);
    }
  }

  /**
   * The weighted rows, in coordinates where all columns are orthogonal and of length 1. Each row is
   * then brought to the length 1. It has no bias, and its patterns are folded.
   */
  @Override
  public Problem problem() {
    double[][] rows = rows();
    for (double[] row : rows) {
      double length = length(row);
      Arrays.setAll(row, j -> row[j] / length);
    }
    int[] ones = IntStream.generate(() -> 1).limit(count).toArray();
    return Problem.of(Patterns.of(rows, ones)).withDomain(original.domain());
  }

  @Override
  public Verdict restore(Verdict verdict) {
    return switch (verdict) {
      case Separable proof -> restore(proof.weights());
      case NotSeparable proof -> {
        double[][] rows = rows();
        double[] multipliers = proof.multipliers();
        Arrays.setAll(multipliers, i -> multipliers[i] * rowWeights[i] / length(rows[i]));
        yield Rescaling.notSeparable(multipliers);
      }
      case Undecided _ -> verdict;
    };
  }

  private double[][] rows() {
    double[][] rows = new double[count][Math.max(1, basis.size())];
    for (int k = 0; k < basis.size(); k++) {
      double scale = 1 / Math.sqrt(basis.get(k).squares);
      for (int i = 0; i < count; i++) {
        rows[i][k] = scale * basis.get(k).high[i];
      }
    }
    return rows;
  }

  /** A row of zeros counts as having the length 1. */
  private static double length(double[] row) {
    double squares = Arrays.stream(row).map(entry -> entry * entry).sum();
    return squares > 0 ? Math.sqrt(squares) : 1;
  }

  /** The factors nearest to 1 under which the weighted rows add up to exactly 0. */
  double[] cancellingFactors() {
    Column ones = new Column(-1);
    Arrays.fill(ones.high, 0, count, 1);
    ones.squares = count;
    ones.squaredNoise = NOISE;
    orthogonalise(List.of(ones), 0);
    orthogonalise(List.of(ones), 0);
    return Arrays.copyOf(ones.high, count);
  }

  /** Turns weights over the coordinates of {@link #rows} into the problem's own. */
  private Separable restore(double[] whitened) {
    BigDecimal[] precise = new BigDecimal[basis.size()];
    Arrays.setAll(precise, k -> new BigDecimal(whitened[k] / Math.sqrt(basis.get(k).squares)));
    double[] weights = new double[original.patterns().dimension()];
    double bias = 0;
    for (int k = basis.size() - 1; k >= 0; k--) {
      Column column = basis.get(k);
      for (double[] multiples : column.removed) {
        for (int m = 0; m < multiples.length; m++) {
          if (multiples[m] != 0) {
            precise[m] =
                precise[m].subtract(precise[k].multiply(new BigDecimal(multiples[m])), DIGITS);
          }
        }
      }
      double weight = Math.scalb(precise[k].doubleValue(), column.exponent);
      if (column.input < 0) {
        bias = weight;
      } else {
        weights[column.input] = weight;
      }
    }
    return Rescaling.separable(original, weights, bias);
  }

  private List<Column> read() {
    double[] row = new double[original.patterns().dimension()];
    List<Column> columns = new ArrayList<>();
    for (int input = original.bias() ? -1 : 0; input < row.length; input++) {
      columns.add(new Column(input));
    }
    for (int i = 0; i < count; i++) {
      original.patterns().row(i, row);
      for (Column column : columns) {
        column.high[i] = column.input < 0 ? original.patterns().label(i) : row[column.input];
      }
    }
    return columns;
  }
}
