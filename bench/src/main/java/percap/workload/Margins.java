package percap.workload;

import percap.proof.Problem;
import percap.solver.Margin;
import percap.solver.Separability;

/** The largest margin of 1.5 N patterns. */
public final class Margins implements Workload {
  private final Instances instances;

  public Margins(String inputs, int n) {
    instances = new Instances(inputs, n, 3 * n / 2);
  }

  @Override
  public Answer solve(int instance) {
    Margin margin = Separability.maximiseMargin(Problem.of(instances.get(instance)));
    Workload.check(margin.isTight(), "the bounds on the margin do not meet");
    return Answer.near(margin.value(), Margin.ACCURACY * margin.bound());
  }
}
