package percap.ensemble;

import static percap.ensemble.BadParameter.show;

import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import org.apache.commons.rng.UniformRandomProvider;
import percap.patterns.BitPatterns;
import percap.patterns.Patterns;
import percap.patterns.RealPatterns;
import percap.theory.Gardner;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/** Independent entries and labels with given means (Borra 15). Entries have a mean square of 1. */
record Biased(double inputBias, double labelBias, Inputs inputs) implements Ensemble {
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
  public Patterns draw(Streams streams, int dimension, int patterns) {
    if (inputs == Inputs.BINARY) {
      BitPatterns.Builder builder = new BitPatterns.Builder(patterns, dimension);
      int[] input = new int[BitPatterns.words(dimension)];
      for (int i = 0; i < patterns; i++) {
        UniformRandomProvider random = streams.tuple(i);
        Draws.bits(random, (1 - inputBias) / 2, input);
        builder.set(i, input, label(random));
      }
      return builder.build();
    }
    RealPatterns.Builder builder = new RealPatterns.Builder(patterns, dimension, false);
    double[] input = new double[dimension];
    double spread = Math.sqrt(1 - inputBias * inputBias);
    for (int i = 0; i < patterns; i++) {
      UniformRandomProvider random = streams.tuple(i);
      Draws.normals(random, input);
      for (int j = 0; j < dimension; j++) {
        input[j] = inputBias + spread * input[j];
      }
      builder.set(i, input, label(random));
    }
    return builder.build();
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
