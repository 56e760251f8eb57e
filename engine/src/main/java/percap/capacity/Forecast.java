package percap.capacity;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Catalogue;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/**
 * What theory says to a question that is written down as a front end receives it. Programs can ask
 * {@link Ensemble#capacity} and {@link Ensemble#law} directly.
 *
 * @param question the parameters really used, under the names of their options
 * @param answers by JSON key; a number is NaN where there is none
 */
public record Forecast(
    SequencedMap<String, Object> question,
    SequencedMap<String, Object> answers,
    List<String> notes) {
  static final String APPROXIMATE =
      "the law at finite N is exact for Gaussian inputs, and an approximation for binary ones";

  /**
   * Reads an ensemble, and optionally {@code kappa}, and {@code alpha} or else {@code n} and {@code
   * count}.
   */
  public static Forecast of(Arguments given) {
    Forecast forecast =
        new Forecast(new LinkedHashMap<>(), new LinkedHashMap<>(), new ArrayList<>());
    double kappa = Capacity.checkKappa(given.number("kappa", 0));
    if (given.has("count") && !given.has("n")) {
      throw new BadParameter("count", "needs -n, the number of inputs");
    }
    if (given.has("alpha")) {
      Reach.add(forecast, given, kappa);
    } else if (given.has("n")) {
      Realisation realisation = Catalogue.read(given).at(given.dimension());
      forecast.notes.addAll(realisation.notes());
      forecast.addCapacity(realisation.ensemble(), kappa);
      forecast.addLaw(realisation, kappa, given);
    } else {
      forecast.addCapacity(Catalogue.read(given), kappa);
    }
    return forecast;
  }

  void addCapacity(Ensemble ensemble, double kappa) {
    question.putAll(Catalogue.describe(ensemble));
    question.put("kappa", kappa);
    Optional<Prediction> capacity = ensemble.capacity(kappa);
    answers.put("alpha_c", capacity.map(Prediction::value).orElse(Double.NaN));
    answers.put(
        "alpha_c_stderr",
        capacity.map(Prediction::stderr).filter(error -> error > 0).orElse(Double.NaN));
    Optional<Prediction> jump = capacity.filter(known -> known.limit() != known.value());
    answers.put("alpha_c_limit", jump.map(Prediction::limit).orElse(Double.NaN));
    answers.put("unit", ensemble.unit().toString());
    if (capacity.isEmpty()) {
      notes.add("no theory is known for this ensemble; measure it with capacity");
    }
    if (jump.isPresent()) {
      notes.add(
          "patterns contradict each other here, so the capacity jumps to 0 from alpha_c_limit");
    }
  }

  private void addLaw(Realisation realisation, double kappa, Arguments given) {
    Ensemble ensemble = realisation.ensemble();
    int group = ensemble.unit().patterns();
    question.put("n", realisation.dimension());
    Optional<SeparationLaw> law = Curves.law(ensemble, realisation.dimension(), kappa);
    if (given.has("count")) {
      int count = given.whole("count", 0, realisation.mostUnits());
      question.put("count", count);
      String gap = kappa == 0 ? "for this ensemble" : "with a margin";
      SeparationLaw known =
          law.orElseThrow(() ->
              new BadParameter(
                  "count",
                  "needs the law at finite N, and none is known "
                      + gap
                      + "; measure it with capacity"));
      answers.put("p_separable", known.probability(group * count));
    } else {
      Optional<SeparationLaw.Moments> moments = law.map(known -> known.threshold(group));
      answers.put("threshold_mean", moments.map(SeparationLaw.Moments::mean).orElse(Double.NaN));
      answers.put(
          "threshold_variance", moments.map(SeparationLaw.Moments::variance).orElse(Double.NaN));
      answers.put(
          "threshold_median",
          moments.<Object>map(SeparationLaw.Moments::median).orElse(Double.NaN));
    }
    if (law.isPresent() && ensemble.inputs() == Inputs.BINARY) {
      notes.add(APPROXIMATE);
    }
  }
}
