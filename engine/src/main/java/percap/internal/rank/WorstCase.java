package percap.internal.rank;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.checking.PreciseCombination;
import percap.internal.conditioning.Rescaling;
import percap.internal.handles.Handles;
import percap.internal.rounding.Tolerances;
import percap.internal.samples.AffinePatterns;
import percap.internal.search.VerdictSearch;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/**
 * What rounding can do to a verdict at worst, entry by entry. The rank judges errors by their mean
 * size, which overrates those of small entries beside large ones, and overlooks a direction that
 * only a few rows have.
 */
final class WorstCase {
  /** Multipliers that were found among errors miss by a little more than the errors themselves. */
  private static final double SLACK = 1.5;

  /** Beyond so many entries, the search for sure weights would take many seconds. */
  private static final double MOST_ENTRIES = 2e6;

  private WorstCase() {}

  /**
   * Whether the weights separate a caller's rows however each value is changed within its rounding.
   */
  static boolean spares(Separable proof, Problem problem) {
    Tolerances tolerances = tolerances(problem);
    double[] weights = proof.weights();
    double[] row = new double[weights.length];
    for (int i = 0; i < problem.count(); i++) {
      problem.patterns().row(i, row);
      double field = problem.patterns().label(i) * proof.bias();
      for (int j = 0; j < row.length; j++) {
        field += weights[j] * row[j] - Math.abs(weights[j]) * tolerances.entry(j, row[j]);
      }
      if (!(field > 0)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Weights that rounding spares, or null. With a bound t on each weight's size, they solve a
   * linear problem: x . w - allowances . t > 0 for each row, and t - w > 0 and t + w > 0 for each
   * column.
   */
  static @Nullable Separable sureWeights(Problem problem, SearchMonitor monitor) {
    Tolerances tolerances = tolerances(problem);
    Patterns patterns = problem.patterns();
    int count = problem.count();
    int inputs = patterns.dimension();
    if ((count + 2.0 * inputs) * inputs > MOST_ENTRIES) {
      return null;
    }
    double[] sizes = ((AffinePatterns) Handles.open(patterns)).sizes(false);
    Samples constraints =
        Samples.of(
            count + 2 * inputs,
            2 * inputs + 1,
            (i, out) -> {
              Arrays.fill(out, 0);
              if (i < count) {
                patterns.row(i, out);
                IntStream.range(0, inputs)
                    .forEach(j -> out[inputs + j] = -tolerances.entry(j, out[j]));
                out[2 * inputs] = problem.bias() ? patterns.label(i) : 0;
              } else {
                int j = (i - count) / 2;
                out[inputs + j] = sizes[j] > 0 ? sizes[j] : 1;
                out[j] = (i - count) % 2 == 0 ? out[inputs + j] : -out[inputs + j];
              }
            });
    int[] ones = IntStream.generate(() -> 1).limit(constraints.count()).toArray();
    Rescaling rescaling = Rescaling.forVerdict(Problem.of(constraints.labelled(ones)));
    if (!(VerdictSearch.unchecked(rescaling, monitor) instanceof Separable found)) {
      return null;
    }
    double[] weights = found.weights();
    Separable proof =
        Rescaling.separable(
            problem, Arrays.copyOf(weights, inputs), problem.bias() ? weights[2 * inputs] : 0);
    return spares(proof, problem) && ProofChecker.proves(proof, problem) ? proof : null;
  }

  /** Whether such a change cancels each column under these multipliers, which sum to 1. */
  static boolean explains(NotSeparable proof, Problem problem) {
    Tolerances tolerances = tolerances(problem);
    double[] multipliers = proof.multipliers();
    double[] left =
        PreciseCombination.of(multipliers, Handles.open(problem.patterns()), problem.bias());
    double[] allowed = new double[left.length];
    double[] row = new double[left.length];
    for (int i : proof.rows()) {
      problem.patterns().row(i, row);
      for (int j = 0; j < row.length; j++) {
        allowed[j] += multipliers[i] * tolerances.entry(j, row[j]);
      }
    }
    for (int j = 0; j < left.length; j++) {
      if (Math.abs(left[j]) > SLACK * allowed[j]) {
        return false;
      }
    }
    return true;
  }

  private static Tolerances tolerances(Problem problem) {
    return ((AffinePatterns) Handles.open(problem.patterns())).samples().tolerances();
  }
}
