package percap.solver;

import percap.internal.learning.Fields;
import percap.internal.work.SearchMonitor;
import percap.patterns.BitPatterns;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Rosenblatt's rule. Start from w = 0 and b = 0, and go through the patterns in order, again and
 * again. Whenever label (input . w + b) is at most kappa |w|, add label times input to w, and the
 * label to a free b. It has learned when a whole epoch needs no update.
 *
 * <p>It runs on the patterns' {@link Fields}, which for +-1 patterns are exact.
 */
public final class PerceptronRule {
  private final Problem problem;
  private final Fields fields;
  private final long[] additions;
  private double squaredNorm;
  private double bias;
  private double level;
  private long updates;

  private PerceptronRule(Problem problem, int maxEpochs) {
    this.problem = problem;
    int dimension = problem.patterns().dimension();
    double largest = largestField(problem.count(), dimension, problem.kappa(), maxEpochs);
    fields = Fields.of(problem, problem.patterns() instanceof BitPatterns, largest);
    additions = new long[problem.count()];
  }

  public static Training train(Problem problem, int maxEpochs) {
    return train(problem, maxEpochs, SearchMonitor.unwatched());
  }

  public static Training train(Problem problem, int maxEpochs, SearchMonitor activity) {
    if (maxEpochs < 1) {
      throw new IllegalArgumentException("maxEpochs is " + maxEpochs + "; it must be 1 or more");
    }
    activity.enter(SearchMonitor.Stage.TRAINING);
    PerceptronRule rule = new PerceptronRule(problem, maxEpochs);
    for (int done = 0; done < maxEpochs; done++) {
      activity.step();
      if (!rule.runEpoch()) {
        return new Training(rule.checked(), done + 1, rule.updates);
      }
    }
    return new Training(
        new Undecided("the rule did not converge in " + maxEpochs + " epochs"),
        maxEpochs,
        rule.updates);
  }

  /** The memory that training needs, the patterns included. */
  public static long bytes(int count, int dimension, boolean binary, double kappa, int maxEpochs) {
    return Patterns.bytes(count, dimension, binary)
        + Fields.bytes(count, dimension, binary, largestField(count, dimension, kappa, maxEpochs));
  }

  /** For +-1 patterns. An update adds at most 2 kappa |w| + N + 1 to |w|^2 + b^2. */
  private static double largestField(int count, int dimension, double kappa, int maxEpochs) {
    double updates = (double) count * maxEpochs;
    return (kappa * updates + Math.sqrt(updates * (dimension + 1))) * Math.sqrt(dimension + 1.0);
  }

  /** Returns whether any pattern needed an update. */
  private boolean runEpoch() {
    long before = updates;
    for (int i = fields.firstAtMost(0, level);
        i < additions.length;
        i = fields.firstAtMost(i + 1, level)) {
      if (problem.kappa() > 0) {
        squaredNorm += 2 * fields.get(i) + fields.squares[i];
        bias += problem.bias() ? problem.patterns().label(i) : 0;
        level = problem.kappa() * Math.sqrt(Math.max(0, squaredNorm - bias * bias));
      }
      fields.add(i);
      additions[i]++;
      updates++;
    }
    return updates > before;
  }

  private Verdict checked() {
    Patterns patterns = problem.patterns();
    double[] weights = new double[patterns.dimension()];
    double[] row = new double[weights.length];
    double learnedBias = 0;
    for (int i = 0; i < additions.length; i++) {
      double times = (double) additions[i];
      patterns.row(i, row);
      for (int j = 0; j < row.length; j++) {
        weights[j] += times * row[j];
      }
      learnedBias += problem.bias() ? times * patterns.label(i) : 0;
    }
    Verdict verdict = new Separable(weights, learnedBias);
    return ProofChecker.proves(verdict, problem)
        ? verdict
        : new Undecided("the rule's weights store the patterns only to within rounding error");
  }
}
