package percap.solver;

import percap.internal.learning.Learner;
import percap.internal.learning.PerceptronLearner;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;

/**
 * Rosenblatt's rule. Start from w = 0 and b = 0, and go through the patterns in order, again and
 * again. Whenever label (input . w + b) is at most kappa |w|, add label times input to w, and the
 * label to a free b. It has learned when a whole epoch needs no update.
 */
public final class PerceptronRule {
  private PerceptronRule() {}

  /**
   * Runs the rule for at most so many epochs.
   *
   * @throws IllegalArgumentException if the weights are not spherical
   */
  public static Training train(Problem problem, int maxEpochs) {
    Learner.Attempt attempt =
        new PerceptronLearner(maxEpochs).learn(problem, SearchMonitor.current());
    return new Training(attempt.verdict(), attempt.epochs(), attempt.updates());
  }
}
