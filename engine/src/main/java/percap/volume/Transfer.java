package percap.volume;

import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import percap.ensemble.Arguments;
import percap.ensemble.Ensemble;
import percap.ensemble.Weights;
import percap.study.Measurable;
import percap.study.Plan;
import percap.study.Sampling;

/**
 * An experiment that learns the first of Borra's two sets with spherical weights, and counts the
 * second's patterns that do not get their partner's label. It is an immutable value.
 */
public final class Transfer implements Measurable<TransferEstimate> {
  final Population population;

  private Transfer(Population population) {
    Weighing.of(Weights.SPHERICAL).requireDimension("n", population.dimension());
    this.population = population;
  }

  /** Binary inputs, seed 1, and 100 instances. The load counts the first set's patterns. */
  public static Transfer of(double dIn, int dimension, double load) {
    return new Transfer(Population.of(Ensemble.distance(dIn, 0), dimension, load));
  }

  /**
   * Reads what {@link #describe} writes; {@code d-in}, {@code n} and {@code alpha} are required.
   */
  public static Transfer read(Arguments given) {
    return new Transfer(Population.read(given.with("ensemble", "distance").with("d-out", "0")));
  }

  public Transfer instances(int count) {
    return new Transfer(population.sampling(new Sampling.Instances(count)));
  }

  /** Takes as many instances as it needs for this standard error of both output distances. */
  public Transfer precision(double stderr) {
    return new Transfer(population.sampling(new Sampling.Precision(stderr)));
  }

  public Transfer seed(long seed) {
    return new Transfer(population.seed(seed));
  }

  /** Writes the experiment down, under the names of the command line's options. */
  public SequencedMap<String, Object> describe() {
    SequencedMap<String, Object> description = population.describe(Map.of());
    description.keySet().removeAll(List.of("ensemble", "d-out"));
    return description;
  }

  @Override
  public Plan<TransferEstimate> plan() {
    return new TransferStudy(this);
  }

  /** With the distance and the load that N inputs can realise. */
  Transfer rounded() {
    return new Transfer(population.rounded());
  }
}
