package percap.internal.learning;

import percap.internal.matrix.PatternMatrix;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.Verdict.Undecided;

/** Rosenblatt's perceptron rule, which gives up after so many epochs. */
public record PerceptronLearner(int maxEpochs) implements Learner {
  public PerceptronLearner {
    if (maxEpochs < 1) {
      throw new IllegalArgumentException("maxEpochs is " + maxEpochs + "; it must be 1 or more");
    }
  }

  @Override
  public Attempt learn(Problem problem, SearchMonitor monitor) {
    return switch (problem.domain()) {
      case Domain.Spherical _ -> train(problem, monitor);
      case Domain.Binary _ ->
          throw new IllegalArgumentException(
              "the domain is binary, but the perceptron rule learns only spherical weights");
    };
  }

  @Override
  public CostEstimate cost(int count, int dimension, boolean binary, double kappa) {
    double update = 10 + count * (binary ? 0.03 : 0.15);
    double overlaps = (double) count * count * dimension * (binary ? 0.001 : 0.02);
    return new CostEstimate(
        PatternMatrix.bytes(count, dimension, binary)
            + Fields.bytes(count, dimension, binary, largestField(count, dimension, kappa)),
        (0.1 * count * maxEpochs * update + overlaps) * CostEstimate.slowdown() / 1e9);
  }

  private Attempt train(Problem problem, SearchMonitor monitor) {
    monitor.enter(SearchMonitor.Stage.TRAINING);
    double largest = largestField(problem.count(), problem.patterns().dimension(), problem.kappa());
    PerceptronState state = new PerceptronState(problem, largest);
    for (int done = 0; done < maxEpochs; done++) {
      monitor.step();
      if (!state.runEpoch()) {
        return new Attempt(state.checked(), done + 1, state.updates());
      }
    }
    return new Attempt(
        new Undecided("the rule did not converge in " + maxEpochs + " epochs"),
        maxEpochs,
        state.updates());
  }

  /** For +-1 patterns. An update adds at most 2 kappa |w| + N + 1 to |w|^2 + b^2. */
  private double largestField(int count, int dimension, double kappa) {
    double updates = (double) count * maxEpochs;
    return (kappa * updates + Math.sqrt(updates * (dimension + 1))) * Math.sqrt(dimension + 1.0);
  }
}
