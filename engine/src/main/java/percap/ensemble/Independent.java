package percap.ensemble;

import java.util.Optional;
import percap.internal.replica.Gardner;
import percap.patterns.Patterns;
import percap.theory.Prediction;
import percap.theory.Replica;
import percap.theory.SeparationLaw;

/** Independent entries and labels, each symmetric about 0. */
record Independent(Inputs inputs) implements BuiltIn {
  @Override
  public String name() {
    return "independent";
  }

  @Override
  public Ensemble withInputs(Inputs inputs) {
    return new Independent(inputs);
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    Singles singles = new Singles(streams, dimension, patterns);
    if (inputs == Inputs.BINARY) {
      return singles.bits((random, input) -> {
        Draws.bits(random, input);
        return Draws.label(random);
      });
    }
    return singles.reals((random, input) -> {
      Draws.normals(random, input);
      return Draws.label(random);
    });
  }

  @Override
  public Optional<Prediction> capacity(double kappa) {
    return Optional.of(Prediction.exact(Gardner.capacity(kappa)));
  }

  @Override
  public Optional<Replica> replica() {
    return Optional.of(Replica.independent());
  }

  @Override
  public Optional<SeparationLaw> law(int dimension) {
    return Optional.of(new SeparationLaw(dimension, 1, SeparationLaw.RAY));
  }
}
