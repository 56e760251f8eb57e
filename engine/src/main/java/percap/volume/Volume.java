package percap.volume;

import java.util.SequencedMap;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Weights;
import percap.internal.weights.WeightKind;
import percap.study.Measurable;
import percap.study.Plan;
import percap.study.Sampling;

/**
 * An experiment that measures the volume of an ensemble's solutions at one load. It is an immutable
 * value.
 *
 * <pre>{@code
 * VolumeEstimate estimate = Volume.of(Ensemble.distance(0.1, 0), 100, 0.6).instances(80).measure();
 * }</pre>
 */
public record Volume(Population population, Weighing weighing)
    implements Measurable<VolumeEstimate> {
  public Volume {
    WeightKind.of(weighing.weights()).check(population.ensemble());
    weighing.requireDimension("n", population.dimension());
    if (population.ensemble().learnsBias()) {
      throw new BadParameter(
          "ensemble",
          population.ensemble().name()
              + " learns a bias, which has no bounded volume; choose another");
    }
  }

  /** Spherical weights at zero temperature, with no margin; seed 1, and 100 instances. */
  public static Volume of(Ensemble ensemble, int dimension, double load) {
    return new Volume(Population.of(ensemble, dimension, load), Weighing.of(Weights.SPHERICAL));
  }

  /**
   * Reads what {@link #describe} writes. The ensemble, {@code n} and {@code alpha} are required.
   */
  public static Volume read(Arguments given) {
    return new Volume(Population.read(given), Weighing.read(given));
  }

  public Volume instances(int count) {
    return new Volume(population.sampling(new Sampling.Instances(count)), weighing);
  }

  /** Takes as many instances as it needs for this standard error of the entropy. */
  public Volume precision(double stderr) {
    return new Volume(population.sampling(new Sampling.Precision(stderr)), weighing);
  }

  public Volume seed(long seed) {
    return new Volume(population.seed(seed), weighing);
  }

  public Volume with(Weighing weighing) {
    return new Volume(population, weighing);
  }

  /** Writes the experiment down, under the names of the command line's options. */
  public SequencedMap<String, Object> describe() {
    return population.describe(weighing.describe());
  }

  @Override
  public Plan<VolumeEstimate> plan() {
    return new VolumeStudy(this);
  }
}
