package percap.internal.learning;

import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.Verdict;

/**
 * A method that finds weights or gives up. It never refutes, so a failure says nothing about the
 * patterns. Implementations are immutable values that hold the method's settings.
 */
public interface Learner {
  /**
   * Where a method ended.
   *
   * @param verdict {@code Separable}, with weights that the checker accepts; or {@code Undecided}
   * @param epochs passes over the patterns
   * @param updates changes to the weights
   */
  record Attempt(Verdict verdict, int epochs, long updates) {
    public boolean learned() {
      return verdict instanceof Verdict.Separable;
    }
  }

  /**
   * Tries to store all of the problem's patterns.
   *
   * @throws IllegalArgumentException if the method cannot keep weights in the problem's domain
   */
  Attempt learn(Problem problem, SearchMonitor monitor);

  /** What a failure on so many patterns takes; {@code binary} says that the inputs are +-1. */
  CostEstimate cost(int count, int dimension, boolean binary, double kappa);
}
