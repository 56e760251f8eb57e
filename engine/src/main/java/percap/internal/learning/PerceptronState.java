package percap.internal.learning;

import percap.internal.handles.Handles;
import percap.internal.matrix.BitPatterns;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * One run of the perceptron rule. It keeps the patterns' {@link Fields}, which for +-1 patterns are
 * exact, and how often each pattern was added; the weights are formed only at the end.
 */
final class PerceptronState {
  private final Problem problem;
  private final Fields fields;
  private final long[] additions;
  private double squaredNorm;
  private double bias;
  private double level;
  private long updates;

  /** No field will exceed {@code largest}, if the patterns are +-1. */
  PerceptronState(Problem problem, double largest) {
    this.problem = problem;
    fields = Fields.of(problem, Handles.open(problem.patterns()) instanceof BitPatterns, largest);
    additions = new long[problem.count()];
  }

  long updates() {
    return updates;
  }

  /** Returns whether any pattern needed an update. */
  boolean runEpoch() {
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

  /** The weights so far, if the checker accepts them. */
  Verdict checked() {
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
