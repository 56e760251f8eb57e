package percap.volume;

import static percap.ensemble.BadParameter.show;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import percap.capacity.Capacity;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Realisation;
import percap.internal.options.Catalogue;
import percap.internal.options.Options;
import percap.internal.study.SizeSeries;
import percap.statistics.Measured;
import percap.study.Sampling;
import percap.theory.Prediction;

/**
 * Instances of an ensemble, cut off at one load. They are those that {@link Capacity} takes.
 *
 * @param load in the ensemble's unit per input
 */
public record Population(
    Ensemble ensemble, int dimension, double load, long seed, Sampling sampling) {
  public Population {
    Options.N.check(dimension);
    double most = (double) Realisation.MOST_PATTERNS / ensemble.unit().patterns() / dimension;
    if (Math.round(BadParameter.within("alpha", load, 0, most) * dimension) < 1) {
      throw new BadParameter(
          "alpha",
          "is %s, which leaves no %s at N = %d; raise it or `n`"
              .formatted(show(load), ensemble.unit(), dimension));
    }
  }

  static Population of(Ensemble ensemble, int dimension, double load) {
    Sampling usual = new Sampling.Instances(Options.INSTANCES.byDefault());
    return new Population(ensemble, dimension, load, Options.SEED.byDefault(), usual);
  }

  static Population read(Arguments given) {
    return new Population(
        Catalogue.read(given),
        Options.N.read(given),
        given.number("alpha"),
        Options.SEED.read(given),
        Sampling.read(given));
  }

  /** The units in each instance. */
  public int count() {
    return (int) Math.round(load * dimension);
  }

  Population sampling(Sampling sampling) {
    return new Population(ensemble, dimension, load, seed, sampling);
  }

  Population seed(long seed) {
    return new Population(ensemble, dimension, load, seed, sampling);
  }

  /** With the parameters and the load that N inputs can realise. */
  Population rounded() {
    return new Population(
        ensemble.at(dimension).ensemble(), dimension, (double) count() / dimension, seed, sampling);
  }

  /** One size of a series, with a value that was measured on so many of these instances. */
  SizeSeries.Size size(int instances, Measured value, double theory) {
    Optional<Prediction> known =
        Double.isFinite(theory) ? Optional.of(Prediction.exact(theory)) : Optional.empty();
    return new SizeSeries.Size(dimension, instances, value, known, List.of(ensemble, load));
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
