package percap.ensemble;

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

/** Independent entries and labels, each symmetric about 0. */
record Independent(Inputs inputs) implements Ensemble {
  @Override
  public String name() {
    return "independent";
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    return new LinkedHashMap<>();
  }

  @Override
  public Ensemble withInputs(Inputs inputs) {
    return new Independent(inputs);
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    if (inputs == Inputs.BINARY) {
      BitPatterns.Builder builder = new BitPatterns.Builder(patterns, dimension);
      int[] input = new int[BitPatterns.words(dimension)];
      for (int i = 0; i < patterns; i++) {
        UniformRandomProvider random = streams.tuple(i);
        Draws.bits(random, input);
        builder.set(i, input, Draws.label(random));
      }
      return builder.build();
    }
    RealPatterns.Builder builder = new RealPatterns.Builder(patterns, dimension, false);
    double[] input = new double[dimension];
    for (int i = 0; i < patterns; i++) {
      UniformRandomProvider random = streams.tuple(i);
      Draws.normals(random, input);
      builder.set(i, input, Draws.label(random));
    }
    return builder.build();
  }

  @Override
  public Optional<Prediction> capacity(double kappa) {
    return Optional.of(Prediction.exact(Gardner.capacity(kappa)));
  }

  @Override
  public Optional<SeparationLaw> law(int dimension) {
    return Optional.of(new SeparationLaw(dimension, 1, SeparationLaw.RAY));
  }
}
