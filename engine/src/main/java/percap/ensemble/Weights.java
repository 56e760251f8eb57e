package percap.ensemble;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import percap.theory.Prediction;

/** The values that a perceptron's weights may take. */
public enum Weights {
  /** Any direction. */
  SPHERICAL,
  /** Each is +1 or -1, as are the inputs. */
  BINARY;

  /** Reads {@code weights}, which is optional. */
  public static Weights read(Arguments given) {
    return given.has("weights") ? given.choice("weights", List.of(values())) : SPHERICAL;
  }

  /**
   * Returns an ensemble that such weights can learn.
   *
   * @throws BadParameter if they cannot
   */
  public Ensemble check(Ensemble ensemble) {
    if (this == BINARY && ensemble.inputs() != Inputs.BINARY) {
      throw new BadParameter("weights", "is binary, which takes only --inputs binary");
    }
    if (this == BINARY && ensemble.learnsBias()) {
      throw new BadParameter(
          "weights",
          "is binary, which has no bias to learn; " + ensemble.name() + " needs spherical weights");
    }
    return ensemble;
  }

  /** The capacity for N -> infinity, if a theory gives it; for binary weights, at zero entropy. */
  public Optional<Prediction> capacity(Ensemble ensemble, double kappa) {
    return this == SPHERICAL
        ? ensemble.capacity(kappa)
        : ensemble.replica().map(it -> Prediction.exact(it.binaryCapacity(kappa).zeroEntropy()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
