package percap.ensemble;

import static percap.ensemble.BadParameter.show;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.apache.commons.rng.UniformRandomProvider;
import percap.internal.replica.Gardner;
import percap.patterns.Patterns;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/** Independent entries and labels with given means (Borra 15). Entries have a mean square of 1. */
record Biased(double inputBias, double labelBias, Inputs inputs) implements BuiltIn {
  Biased {
    inputBias = mean("input-bias", inputBias);
    labelBias = mean("label-bias", labelBias);
  }

  @Override
  public String name() {
    return "biased";
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    SequencedMap<String, Object> parameters = new LinkedHashMap<>();
    parameters.put("input-bias", inputBias);
    parameters.put("label-bias", labelBias);
    return parameters;
  }

  @Override
  public Ensemble withInputs(Inputs inputs) {
    return new Biased(inputBias, labelBias, inputs);
  }

  @Override
  public boolean learnsBias() {
    return true;
  }

  @Override
  public double loadLimit() {
    return 16 / (1 - Math.abs(labelBias));
  }

  @Override
  public Realisation at(int dimension) {
    double differing = (1 - inputBias * inputBias) / 2 * dimension;
    String note =
        "patterns differ in so few inputs that some repeat, so the capacity can lie far from the theory";
    boolean repeats = inputs == Inputs.BINARY && inputBias != 0 && differing < 15;
    return new Realisation(this, dimension, repeats ? List.of(note) : List.of());
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    Singles singles = new Singles(streams, dimension, patterns);
    if (inputs == Inputs.BINARY) {
      return singles.bits((random, input) -> {
        Draws.bits(random, (1 - inputBias) / 2, input);
        return label(random);
      });
    }
    double spread = Math.sqrt(1 - inputBias * inputBias);
    return singles.reals((random, input) -> {
      Draws.normals(random, input);
      for (int j = 0; j < dimension; j++) {
        input[j] = inputBias + spread * input[j];
      }
      return label(random);
    });
  }

  @Override
  public Optional<Prediction> capacity(double kappa) {
    return Optional.of(Prediction.exact(Gardner.capacity(inputBias, labelBias, kappa)));
  }

  /** With even labels, Cover's count holds, and the bias is one more dimension. */
  @Override
  public Optional<SeparationLaw> law(int dimension) {
    return labelBias == 0 ? Ensemble.independent().law(dimension + 1) : Optional.empty();
  }

  private int label(UniformRandomProvider random) {
    return random.nextDouble() < (1 + labelBias) / 2 ? 1 : -1;
  }

  private static double mean(String parameter, double value) {
    if (!(Math.abs(value) < 1)) {
      throw new BadParameter(
          parameter, "is " + show(value) + "; it must lie strictly between -1 and 1");
    }
    return value + 0.0;
  }
}
