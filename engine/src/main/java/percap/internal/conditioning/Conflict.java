package percap.internal.conditioning;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.internal.linear.BlockCholesky;
import percap.internal.linear.PatternOperator;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.Verdict.NotSeparable;

/**
 * Makes sure that multipliers at kappa = 0 are no artefact of units. It projects them onto those
 * that cancel their own patterns exactly, which is the same in any coordinates. If all stay well
 * above 0, no weights separate the patterns by however thin a margin.
 */
public final class Conflict {
  /** The share of a multiplier that must survive the projection. */
  private static final double SURVIVING = 0.5;

  /** With fewer operations than this, double-double arithmetic is quick too. */
  private static final double CHEAP = 1e7;

  /** A projection leaves multipliers below this share of the largest, which the rest can spare. */
  private static final double CRUMB = 1e-7;

  private static final int MOST_TRIES = 3;

  private Conflict() {}

  /**
   * The projected multipliers in the caller's units, or null if they do not survive.
   *
   * @param found multipliers for the first patterns of {@code rescaling.problem()}
   */
  public static @Nullable NotSeparable confirm(
      Rescaling rescaling, NotSeparable found, SearchMonitor monitor) {
    double[] multipliers = found.multipliers();
    int dimension = rescaling.problem().patterns().dimension();
    double least = CRUMB * Arrays.stream(multipliers).max().orElseThrow();
    if (Arrays.stream(multipliers).filter(multiplier -> multiplier > least).count()
        > dimension + 2) {
      Arrays.setAll(multipliers, i -> multipliers[i] > least ? multipliers[i] : 0);
    }
    int[] support = support(multipliers);
    if (2 * support.length > dimension && (double) support.length * dimension * dimension > CHEAP) {
      if (projectInDoubles(rescaling, multipliers, support, monitor)) {
        return (NotSeparable) rescaling.restore(new NotSeparable(multipliers));
      }
      monitor.meetDegeneracy();
    }
    return confirm(rescaling.original(), (NotSeparable) rescaling.restore(found), monitor);
  }

  /** The same for multipliers in the caller's units, whatever the rank of their patterns. */
  public static @Nullable NotSeparable confirm(
      Problem problem, NotSeparable found, SearchMonitor monitor) {
    double[] multipliers = found.multipliers();
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      int[] support = support(multipliers);
      if (support.length == 0) {
        return null;
      }
      Problem own =
          new Problem(
              Handles.select(problem.patterns(), support),
              support.length,
              0,
              problem.bias(),
              problem.domain());
      double[] weights = Arrays.stream(support).mapToDouble(i -> multipliers[i]).toArray();
      double[] factors = new Whitening(own, weights, monitor).cancellingFactors();
      // Those that do not survive may have been rounding noise beside a true conflict.
      for (int k = 0; k < support.length; k++) {
        multipliers[support[k]] *= factors[k] > SURVIVING ? factors[k] : 0;
      }
      if (support(multipliers).length == support.length) {
        return Rescaling.notSeparable(multipliers);
      }
    }
    return null;
  }

  private static int[] support(double[] multipliers) {
    return new NotSeparable(multipliers).rows();
  }

  /** The usual case: every column is far from depending on the others, so Cholesky will do. */
  private static boolean projectInDoubles(
      Rescaling rescaling, double[] multipliers, int[] support, SearchMonitor monitor) {
    Problem problem = rescaling.problem();
    int columns = problem.patterns().dimension() + (problem.bias() ? 1 : 0);
    boolean[] idle = idle(rescaling.original(), support, columns);
    ColumnPanels matrix = panels(problem, support, columns, idle);
    double[][] panels = matrix.panels;
    BlockCholesky factor = matrix.factor(0, Math.sqrt(support.length), monitor);
    if (IntStream.range(0, columns).anyMatch(column -> factor.rows[column] < 0 && !idle[column])) {
      return false;
    }
    double[] projected = Arrays.stream(support).mapToDouble(i -> multipliers[i]).toArray();
    double[] sum = Kernels.doubles(columns);
    for (int k = 0; k < panels.length; k++) {
      DOUBLES.subtractRows(panels[k], 0, support.length, projected, sum, PAD * k);
    }
    factor.solveForward(sum);
    factor.solveBackward(sum);
    Arrays.setAll(sum, j -> -sum[j]);
    for (int k = 0; k < panels.length; k++) {
      DOUBLES.subtractColumns(panels[k], 0, support.length, sum, PAD * k, projected);
    }
    for (int k = 0; k < support.length; k++) {
      if (!(Math.abs(projected[k] / multipliers[support[k]] - 1) < SURVIVING)) {
        return false;
      }
    }
    for (int k = 0; k < support.length; k++) {
      multipliers[support[k]] = projected[k];
    }
    return true;
  }

  /** The inputs, such as dead units, that are 0 on the support or, with a bias, constant there. */
  private static boolean[] idle(Problem given, int[] support, int columns) {
    Patterns patterns = given.patterns();
    boolean[] idle = new boolean[columns];
    Arrays.fill(idle, 0, patterns.dimension(), true);
    double[] first = new double[patterns.dimension()];
    double[] row = new double[first.length];
    patterns.row(support[0], first);
    for (int pattern : support) {
      patterns.row(pattern, row);
      double sign = given.bias() ? patterns.label(pattern) * patterns.label(support[0]) : 0;
      for (int j = 0; j < row.length; j++) {
        idle[j] &= row[j] == sign * first[j];
      }
    }
    return idle;
  }

  /** The support's rows, with 0 in the idle columns. */
  private static ColumnPanels panels(Problem problem, int[] support, int columns, boolean[] idle) {
    HeapGuard.require("confirming the conflict", ColumnPanels.bytes(support.length, columns));
    int[] cleared = IntStream.range(0, columns).filter(j -> idle[j]).toArray();
    return new ColumnPanels(
        support.length,
        columns,
        (k, row) -> {
          PatternOperator.row(problem, support[k], row);
          for (int j : cleared) {
            row[j] = 0;
          }
        });
  }
}
