package percap.ensemble;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import percap.internal.formulas.TupleTheory;
import percap.patterns.Patterns;
import percap.theory.Prediction;

/** The limit of tuples of m -> infinity patterns with the overlap c / m. It has only a theory. */
record LargeTuples(double c, Inputs inputs) implements BuiltIn {
  LargeTuples {
    c = BadParameter.within("c", c, -1, 1e9);
  }

  @Override
  public String name() {
    return "tuples";
  }

  @Override
  public SequencedMap<String, Object> parameters() {
    return new LinkedHashMap<>(Map.of("c", c));
  }

  @Override
  public Ensemble withInputs(Inputs inputs) {
    return new LargeTuples(c, inputs);
  }

  @Override
  public Realisation at(int dimension) {
    throw needsSize();
  }

  @Override
  public Patterns draw(Streams streams, int dimension, int patterns) {
    throw needsSize();
  }

  @Override
  public Optional<Prediction> capacity(double kappa) {
    return Optional.of(TupleTheory.largeCapacity(c, kappa));
  }

  private static BadParameter needsSize() {
    return new BadParameter(
        "size", "is required at finite N; `c` alone is the limit of infinite tuples");
  }
}
