package percap.workload;

import percap.ensemble.Weights;
import percap.volume.LogVolume;
import percap.volume.Weighing;

/** The sampled volume of spherical solutions to N / 2 patterns. */
public final class Volumes implements Workload {
  private final Instances instances;

  public Volumes(String inputs, int n) {
    instances = new Instances(inputs, n, n / 2);
  }

  @Override
  public Answer solve(int instance) {
    LogVolume volume = Weighing.of(Weights.SPHERICAL).logVolume(instances.get(instance), SEED);
    double logZ = volume.logZ().value();
    Workload.check(logZ < 0 && Double.isFinite(logZ), "the volume is no share of the sphere");
    // The error comes from only eight runs, so its own tails are long.
    return Answer.near(logZ, 8 * volume.logZ().stderr());
  }
}
