package percap.workload;

import percap.proof.Problem;
import percap.solver.PerceptronRule;
import percap.solver.Training;

/** 1000 epochs of the perceptron rule on the first instance's 2N patterns, set-up included. */
public final class Epochs implements Workload {
  private static final int EPOCHS = 1000;

  private final Problem problem;

  public Epochs(String inputs, int n) {
    problem = Problem.of(Instances.ensemble(inputs).at(n).draw(SEED, 0, 2 * n));
  }

  @Override
  public Answer solve(int instance) {
    Training training = PerceptronRule.train(problem, EPOCHS);
    Workload.check(training.epochs() == EPOCHS, "the rule stopped early");
    return Answer.exactly((double) training.updates());
  }
}
