package percap.internal.search;

import static percap.internal.kernel.Kernels.DOUBLES;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import percap.internal.checking.PreciseCombination;
import percap.internal.conditioning.ColumnCap;
import percap.internal.conditioning.ColumnPanels;
import percap.internal.conditioning.Rescaling;
import percap.internal.handles.Handles;
import percap.internal.kernel.Kernels;
import percap.internal.linear.BlockCholesky;
import percap.internal.linear.PatternOperator;
import percap.internal.matrix.PatternMatrix;
import percap.internal.packing.Bulk;
import percap.internal.samples.AffinePatterns;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.Verdict.NotSeparable;

/**
 * Makes multipliers that were found under a {@link ColumnCap} fit the columns as given. In a capped
 * column the sum of l x must be smaller by the square of the reduction, so the multipliers are
 * changed as little as possible to make it so, with the sum measured in twice the precision.
 */
final class CapCorrection {
  private static final int MOST_ROUNDS = 12;

  /** Rounds on all of the support, before rounding the multipliers is what is left to mend. */
  private static final int WHOLE_ROUNDS = 2;

  /** The capped columns may add this share to the squared bound. */
  private static final double NEGLIGIBLE = 1e-11;

  /** The multiplier of a row that joins only to cancel the last digits. */
  private static final double SPARE = 1e-14;

  private final PatternMatrix scaled;
  private final Problem problem;
  private final ColumnCap cap;
  private final int[] capped;
  private final double[] multipliers;

  /** The best multipliers so far, and their sum of l x. */
  private NotSeparable best;

  private double[] bestSum;

  private CapCorrection(Rescaling rescaling, ColumnCap cap, NotSeparable found) {
    scaled = Handles.open(rescaling.problem().patterns());
    this.cap = cap;
    capped = cap.capped();
    best = found;
    multipliers = found.multipliers();
    problem = rescaling.original().prefix(multipliers.length);
    bestSum = combination(found);
  }

  /** {@code found} is in the caller's units, as the result is. It is not yet checked. */
  static NotSeparable of(Rescaling rescaling, NotSeparable found, SearchMonitor monitor) {
    ColumnCap cap = rescaling.cap();
    return cap == null || cap.capped().length == 0
        ? found
        : new CapCorrection(rescaling, cap, found).run(monitor);
  }

  private NotSeparable run(SearchMonitor monitor) {
    double[] wanted = bestSum.clone();
    Arrays.stream(capped).forEach(j -> wanted[j] *= Math.pow(cap.reduction(j), 2));
    opposeOutliers(bestSum, wanted);
    approach(wanted, monitor);
    if (!isMet(bestSum, wanted, PatternOperator.MARGIN_AIM) && addSpareRows()) {
      approach(wanted, monitor);
    }
    return best;
  }

  private void approach(double[] wanted, SearchMonitor monitor) {
    balance();
    double[] sum = combination(new NotSeparable(multipliers));
    int[] rows =
        Arrays.stream(new NotSeparable(multipliers).rows())
            .boxed()
            .sorted(Comparator.comparingDouble(this::scaledMultiplier))
            .mapToInt(row -> row)
            .toArray();
    for (int round = 0;
        round < MOST_ROUNDS && squares(bestSum) > (1 + NEGLIGIBLE) * squares(wanted);
        round++) {
      if (round >= WHOLE_ROUNDS) {
        // Small multipliers have fine steps, so the last digits are left to ever fewer of them.
        rows =
            Arrays.copyOf(
                rows,
                Math.min(rows.length, Math.max(rows.length / 2, 3 * (capped.length + 2) / 2)));
      }
      double[] miss = sum;
      correct(rows, Arrays.stream(capped).mapToDouble(j -> wanted[j] - miss[j]).toArray(), monitor);
      NotSeparable next = new NotSeparable(multipliers);
      sum = combination(next);
      if (squares(sum) < squares(bestSum)) {
        bestSum = sum;
        best = next;
      }
      if (!Double.isFinite(squares(sum)) || (round > 0 && isMet(sum, wanted, NEGLIGIBLE))) {
        break;
      }
    }
  }

  /**
   * Where even the support's smallest multipliers have too coarse steps, other rows join it with
   * multipliers too small to matter elsewhere.
   */
  private boolean addSpareRows() {
    System.arraycopy(best.multipliers(), 0, multipliers, 0, multipliers.length);
    int[] spare =
        IntStream.range(0, multipliers.length)
            .filter(i -> multipliers[i] == 0)
            .limit(2L * (capped.length + 2))
            .toArray();
    Arrays.stream(spare).forEach(i -> multipliers[i] = SPARE * scaled.level(i));
    return spare.length > capped.length;
  }

  /** With a bias, gives each label half of the multipliers' sum. */
  private void balance() {
    double[] totals = new double[2];
    IntStream.range(0, multipliers.length)
        .forEach(i -> totals[PatternOperator.side(problem, i)] += multipliers[i]);
    if (problem.bias() && Math.abs(totals[0] - totals[1]) > SPARE) {
      Arrays.setAll(
          multipliers, i -> multipliers[i] / (2 * totals[PatternOperator.side(problem, i)]));
    }
  }

  /**
   * Where outliers make a column huge, only rows that have one can cancel it, and the support may
   * lack such a row of the right sign. One joins it, with a multiplier too small to matter
   * elsewhere.
   */
  private void opposeOutliers(double[] sum, double[] wanted) {
    AffinePatterns given = (AffinePatterns) Handles.open(problem.patterns());
    Bulk bulk = given.samples().bulk();
    double[] entry = new double[1];
    for (int j : capped) {
      double miss = wanted[j] - sum[j];
      int chosen = -1;
      double largest = bulk.deviation(j);
      for (int i = 0; bulk.hasOutliers(j) && i < multipliers.length; i++) {
        given.slice(i, j, j + 1, entry);
        double pull = Math.signum(miss) * entry[0];
        if (pull > largest || (pull == largest && chosen >= 0 && multipliers[i] > 0)) {
          largest = pull;
          chosen = i;
        }
      }
      if (chosen >= 0 && multipliers[chosen] == 0) {
        multipliers[chosen] = Math.abs(miss) / largest;
      }
    }
  }

  private boolean isMet(double[] sum, double[] wanted, double share) {
    return Arrays.stream(capped).mapToDouble(j -> Math.pow(sum[j] - wanted[j], 2)).sum()
        < share * squares(wanted);
  }

  /** Changes these rows' multipliers by the least shares that add this to the capped columns. */
  private void correct(int[] rows, double[] change, SearchMonitor monitor) {
    // Two more columns keep the sum of each label's multipliers.
    int width = capped.length + 2;
    double[][] entries = new double[rows.length][Kernels.padded(width)];
    double[] row = new double[scaled.dimension()];
    for (int k = 0; k < rows.length; k++) {
      double root = Math.sqrt(scaledMultiplier(rows[k]));
      scaled.row(rows[k], row);
      for (int c = 0; c < capped.length; c++) {
        entries[k][c + 2] = root * row[capped[c]];
      }
      entries[k][PatternOperator.side(problem, rows[k])] = root * scaled.level(rows[k]);
    }
    double total = Arrays.stream(rows).mapToDouble(this::scaledMultiplier).sum();
    BlockCholesky factor =
        new ColumnPanels(
                rows.length, width, (k, out) -> System.arraycopy(entries[k], 0, out, 0, width))
            .factor(0, 1e-3 * Math.sqrt(total), monitor);
    double[] solution = Kernels.doubles(width);
    IntStream.range(0, capped.length)
        .forEach(c -> solution[c + 2] = change[c] * cap.unit() * cap.reduction(capped[c]));
    factor.solveForward(solution);
    factor.solveBackward(solution);
    for (int k = 0; k < rows.length; k++) {
      double root = Math.sqrt(scaledMultiplier(rows[k]));
      double share = root > 0 ? DOUBLES.dot(entries[k], solution, width) / root : 0;
      multipliers[rows[k]] += multipliers[rows[k]] * Math.max(-1, share);
    }
  }

  private double[] combination(NotSeparable proof) {
    return PreciseCombination.of(
        proof.multipliers(), Handles.open(problem.patterns()), problem.bias());
  }

  private double scaledMultiplier(int row) {
    return multipliers[row] / scaled.level(row);
  }

  private static double squares(double[] vector) {
    return Arrays.stream(vector).map(entry -> entry * entry).sum();
  }
}
