package percap.internal.forecast;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import percap.capacity.VolumeForecast;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.ensemble.Unit;
import percap.ensemble.Weights;
import percap.internal.options.Catalogue;
import percap.internal.options.Options;
import percap.internal.weights.WeightKind;
import percap.theory.Prediction;
import percap.theory.Replica.BinaryCapacity;
import percap.theory.SeparationLaw;

/**
 * What theory says to a question that is written down as a front end receives it. Programs can ask
 * {@link Ensemble#capacity}, {@link Ensemble#law} and {@link VolumeForecast} directly.
 *
 * @param question the parameters really used, under the names of their options
 * @param answers by JSON key; a number is NaN where there is none, and may be infinite
 */
public record TheoryQuery(
    SequencedMap<String, Object> question,
    SequencedMap<String, Object> answers,
    List<String> notes) {
  /**
   * Reads an ensemble, and optionally {@code weights}, {@code kappa}, and {@code alpha} or else
   * {@code n} and {@code count}.
   */
  public static TheoryQuery of(Arguments given) {
    TheoryQuery forecast =
        new TheoryQuery(new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
    double kappa = Options.KAPPA.read(given);
    Weights weights = Options.WEIGHTS.read(given);
    if (given.has("count") && !given.has("n")) {
      throw new BadParameter("count", "needs `n`, the number of inputs");
    }
    if (given.has("alpha")) {
      forecast.addLoad(given, weights, kappa);
    } else if (given.has("n")) {
      Realisation realisation = Catalogue.read(given).at(Options.N.read(given));
      forecast.notes.addAll(realisation.notes());
      forecast.addCapacity(realisation.ensemble(), weights, kappa);
      forecast.addLaw(realisation, weights, kappa, given);
    } else {
      forecast.addCapacity(Catalogue.read(given), weights, kappa);
    }
    return forecast;
  }

  private void addLoad(Arguments given, Weights weights, double kappa) {
    double load = Options.ALPHA.read(given);
    if (given.has("n")) {
      throw new BadParameter("alpha", "asks about N -> infinity; leave out `n`");
    }
    Optional<String> open = CriticalDistances.openDistance(given);
    if (open.isEmpty()) {
      Ensemble ensemble = Catalogue.read(given);
      addCapacity(ensemble, weights, kappa);
      addVolume(ensemble, weights, load, kappa);
    } else if (weights == Weights.SPHERICAL) {
      // Any value will do, since only the rest of the description is kept.
      Ensemble ensemble = Catalogue.read(given.with(open.get(), "0.5"));
      addQuestion(ensemble, weights, kappa);
      question.remove(open.get());
      answers.put("unit", ensemble.unit().toString());
    } else {
      throw new BadParameter(
          open.get(),
          "is required with "
              + weights
              + " weights; its critical value is solved for only with spherical ones");
    }
    question.put("alpha", load);
    if (weights == Weights.SPHERICAL) {
      CriticalDistances.add(this, given, load, kappa);
    }
  }

  private void addQuestion(Ensemble ensemble, Weights weights, double kappa) {
    question.putAll(Catalogue.describe(ensemble));
    if (weights != Weights.SPHERICAL) {
      question.put("weights", weights.toString());
    }
    question.put("kappa", kappa);
  }

  private void addCapacity(Ensemble ensemble, Weights weights, double kappa) {
    addQuestion(ensemble, weights, kappa);
    // Unlike a statement, a switch expression does not compile unless it has every kind.
    Runnable answer =
        switch (weights) {
          case SPHERICAL -> () -> addCapacity(ensemble.capacity(kappa), ensemble.unit());
          case BINARY -> () -> addBinaryCapacity(ensemble, kappa);
        };
    answer.run();
  }

  private void addCapacity(Optional<Prediction> capacity, Unit unit) {
    answers.put("alpha_c", capacity.map(Prediction::value).orElse(Double.NaN));
    answers.put(
        "alpha_c_stderr",
        capacity.map(Prediction::stderr).filter(error -> error > 0).orElse(Double.NaN));
    Optional<Prediction> jump = capacity.filter(known -> known.limit() != known.value());
    answers.put("alpha_c_limit", jump.map(Prediction::limit).orElse(Double.NaN));
    answers.put("unit", unit.toString());
    if (capacity.isEmpty()) {
      notes.add("no theory is known for this ensemble; measure it with capacity");
    }
    if (jump.isPresent()) {
      notes.add(
          "patterns contradict each other here, so the capacity jumps to 0 from alpha_c_limit");
    }
  }

  private void addBinaryCapacity(Ensemble ensemble, double kappa) {
    Optional<BinaryCapacity> capacity =
        ensemble.replica().map(replica -> replica.binaryCapacity(kappa));
    addCapacity(capacity.map(known -> Prediction.exact(known.zeroEntropy())), ensemble.unit());
    answers.put("q_c", capacity.map(BinaryCapacity::overlap).orElse(Double.NaN));
    answers.put("alpha_rs", capacity.map(BinaryCapacity::replicaSymmetric).orElse(Double.NaN));
    answers.put("alpha_at", capacity.map(BinaryCapacity::stability).orElse(Double.NaN));
    capacity.ifPresent(known ->
        notes.add(
            known.zeroEntropy() == 0
                ? "patterns contradict each other here, so nothing can be stored"
                : "alpha_c is where the entropy reaches 0; the replica-symmetric alpha_rs is an"
                    + " overestimate, and alpha_at is the limit of that solution's stability"));
  }

  private void addVolume(Ensemble ensemble, Weights weights, double load, double kappa) {
    Optional<VolumeForecast> found = VolumeForecast.of(ensemble, weights, load, kappa);
    VolumeForecast volume = found.orElse(new VolumeForecast(Double.NaN, Double.NaN, Double.NaN));
    boolean twoSets = ensemble.unit() == Unit.PAIRS;
    answers.put("q", volume.overlap());
    answers.put("entropy", volume.entropy());
    if (twoSets) {
      answers.put("omega", volume.omega());
    }
    if (found.isEmpty()) {
      notes.add("percap has no theory of the entropy for this ensemble; measure it with volume");
    } else if (volume.entropy() == Double.NEGATIVE_INFINITY) {
      String omega =
          Double.isNaN(volume.omega())
              ? "; even one set has none, so omega is undefined"
              : ", and omega is infinite";
      notes.add(
          "alpha is at or above the capacity: there are no solutions, so the entropy is -infinity"
              + (twoSets ? omega : ""));
    }
  }

  private void addLaw(Realisation realisation, Weights weights, double kappa, Arguments given) {
    Ensemble ensemble = realisation.ensemble();
    int group = ensemble.unit().patterns();
    question.put("n", realisation.dimension());
    Optional<SeparationLaw> law =
        WeightKind.of(weights).law(ensemble, realisation.dimension(), kappa);
    if (given.has("count")) {
      int count = given.whole("count", 0, realisation.mostUnits());
      question.put("count", count);
      String gap =
          weights != Weights.SPHERICAL
              ? "for " + weights + " weights"
              : kappa == 0 ? "for this ensemble" : "with a margin";
      SeparationLaw known =
          law.orElseThrow(() ->
              new BadParameter(
                  "count",
                  "needs the law at finite N, and none is known "
                      + gap
                      + "; measure it with capacity"));
      answers.put("p_separable", known.probability(group * count));
    } else {
      Optional<SeparationLaw.Moments> moments = law.map(known -> threshold(known, group));
      answers.put("threshold_mean", moments.map(SeparationLaw.Moments::mean).orElse(Double.NaN));
      answers.put(
          "threshold_variance", moments.map(SeparationLaw.Moments::variance).orElse(Double.NaN));
      answers.put(
          "threshold_median",
          moments.<Object>map(SeparationLaw.Moments::median).orElse(Double.NaN));
    }
    if (law.isPresent() && ensemble.inputs() == Inputs.BINARY) {
      notes.add(WeightKind.APPROXIMATE_LAW);
    }
  }

  private static SeparationLaw.Moments threshold(SeparationLaw law, int group) {
    try {
      return law.threshold(group);
    } catch (SeparationLaw.TooLong e) {
      throw new BadParameter(
          "size",
          "is too large for the whole law at this N: %s; ask about one `count`, or leave out `n`"
              .formatted(e.getMessage()));
    }
  }
}
