package percap.cli.capacity;

import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.capacity.Method;
import percap.ensemble.BadParameter;
import percap.internal.options.Options;
import percap.internal.study.Study;
import percap.internal.weights.WeightKind;
import percap.internal.work.Memory;
import percap.study.Sampling;

/** Chooses between an adaptive and a fixed resolution, where only the capacity is wanted. */
final class DefaultResolution {
  /** With fewer instances, an adaptive run finds most thresholds exactly. */
  private static final int LEAST_INSTANCES = 200;

  /** The default brackets leave as much error as the scatter of so many instances. */
  private static final double BREAK_EVEN = 100;

  private DefaultResolution() {}

  static Study<Estimate> choose(Capacity experiment) {
    if (!(experiment.method() instanceof Method.Certified)
        || WeightKind.of(experiment.weights()).isExhaustive()) {
      return Study.of(experiment);
    }
    if (experiment.sampling() instanceof Sampling.Precision) {
      Study<Estimate> adaptive = Study.of(experiment.adaptive());
      return fits(adaptive) && !bracketsAreQuicker(experiment, adaptive)
          ? adaptive
          : Study.of(experiment);
    }
    Study<Estimate> fixed = Study.of(experiment);
    int instances =
        experiment.sampling() instanceof Sampling.Shard shard
            ? shard.count()
            : experiment.sampling().most();
    if (instances < LEAST_INSTANCES || isExact(fixed)) {
      return fixed;
    }
    // All shards must choose alike, so the choice is that of the whole run.
    Capacity whole = experiment.instances(instances);
    Study<Estimate> adaptive = Study.of(whole.adaptive());
    double errorRatio = 1 + Math.sqrt(instances / BREAK_EVEN);
    boolean gains = adaptive.coreSeconds() < whole.plan().coreSeconds() * errorRatio * errorRatio;
    return gains && fits(adaptive) ? Study.of(experiment.adaptive()) : fixed;
  }

  private static boolean bracketsAreQuicker(Capacity experiment, Study<Estimate> adaptive) {
    try {
      Study<Estimate> fixed = Study.of(experiment);
      return !isExact(fixed) && fixed.coreSeconds() < adaptive.coreSeconds();
    } catch (BadParameter _) {
      // The default brackets are too wide for this precision.
      return false;
    }
  }

  private static boolean isExact(Study<Estimate> study) {
    return Double.valueOf(0).equals(study.describe().get(Options.RESOLUTION.name()));
  }

  private static boolean fits(Study<Estimate> study) {
    return study.instanceBytes() <= Memory.budget();
  }
}
