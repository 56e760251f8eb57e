package percap.workload;

import percap.proof.Verdict;
import percap.solver.Separability;

/** A proved verdict on 2N patterns. */
public final class Verdicts implements Workload {
  private final Instances instances;

  public Verdicts(String inputs, int n) {
    instances = new Instances(inputs, n, 2 * n);
  }

  @Override
  public Answer solve(int instance) {
    Verdict verdict = Separability.decide(instances.get(instance));
    Workload.check(!(verdict instanceof Verdict.Undecided), "an instance is undecided");
    return Answer.exactly(verdict instanceof Verdict.Separable ? 1 : 0);
  }
}
