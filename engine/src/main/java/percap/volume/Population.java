package percap.volume;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import percap.capacity.Capacity;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Realisation;
import percap.internal.options.Catalogue;
import percap.study.Sampling;

/**
 * Instances of an ensemble, cut off at one load. They are those that {@link Capacity} takes.
 *
 * @param load in the ensemble's unit per input
 */
public record Population(
    Ensemble ensemble, int dimension, double load, long seed, Sampling sampling) {
  public Population {
    BadParameter.within("n", dimension, 1, Realisation.LARGEST_DIMENSION);
    double most = (double) Realisation.MOST_PATTERNS / ensemble.unit().patterns() / dimension;
    if (Math.round(BadParameter.within("alpha", load, 0, most) * dimension) < 1) {
      throw new BadParameter(
          "alpha",
          "is %s, which leaves no %s at N = %d; raise it or -n"
              .formatted(show(load), ensemble.unit(), dimension));
    }
  }

  static Population of(Ensemble ensemble, int dimension, double load) {
    Sampling usual = new Sampling.Instances(Capacity.DEFAULT_INSTANCES);
    return new Population(ensemble, dimension, load, Capacity.DEFAULT_SEED, usual);
  }

  static Population read(Arguments given) {
    return new Population(
        Catalogue.read(given),
        given.dimension(),
        given.number("alpha"),
        given.seed(Capacity.DEFAULT_SEED),
        Sampling.read(given));
  }

  /** The units in each instance. */
  public int count() {
    return (int) Math.round(load * dimension);
  }

  Population instances(int count) {
    return new Population(ensemble, dimension, load, seed, new Sampling.Instances(count));
  }

  Population seed(long seed) {
    return new Population(ensemble, dimension, load, seed, sampling);
  }

  /** With the parameters and the load that N inputs can realise. */
  Population rounded() {
    return new Population(
        ensemble.at(dimension).ensemble(), dimension, (double) count() / dimension, seed, sampling);
  }

  /** What was rounded, and other caveats that are known beforehand. */
  List<String> notes() {
    List<String> notes = new ArrayList<>(ensemble.at(dimension).notes());
    if (Math.abs(load * dimension - count()) > 1e-9 * count()) {
      notes.add(
          "alpha %s was rounded to %d %s for %d inputs"
              .formatted(show(load), count(), ensemble.unit(), dimension));
    }
    return notes;
  }

  SequencedMap<String, Object> describe(Map<String, Object> settings) {
    SequencedMap<String, Object> description = Catalogue.describe(ensemble);
    description.put("n", dimension);
    description.put("alpha", load);
    description.putAll(settings);
    description.put("seed", seed);
    description.putAll(sampling.describe());
    return description;
  }
}
