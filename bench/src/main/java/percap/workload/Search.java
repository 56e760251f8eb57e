package percap.workload;

import java.util.concurrent.ForkJoinPool;
import percap.capacity.Brackets;
import percap.capacity.Capacity;

/** One instance of a capacity experiment on one thread, drawing and proofs included. */
abstract class Search implements Workload {
  private final ForkJoinPool pool = new ForkJoinPool(1);
  private final Capacity experiment;
  private final long widest;

  Search(Capacity experiment, long widest) {
    this.experiment = experiment.instances(1);
    this.widest = widest;
  }

  static Capacity independent(String inputs, int n) {
    return Capacity.of(Instances.ensemble(inputs)).dimension(n);
  }

  @Override
  public final Answer solve(int instance) {
    Brackets found = experiment.seed(SEED + instance).measure(pool).brackets().orElseThrow();
    int high = found.high(0).orElseThrow();
    Workload.check(high - found.low(0) <= widest, "a bracket is too wide");
    return new Answer(found.low(0) + 1, high);
  }
}
