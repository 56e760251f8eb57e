package percap.ensemble;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import percap.patterns.Patterns;
import percap.theory.Prediction;
import percap.theory.Replica;
import percap.theory.SeparationLaw;

/**
 * A law for endless sequences of labelled patterns. Implementations are immutable values. One of
 * your own needs only {@link #name} and {@link #draw}.
 */
public interface Ensemble {
  /** The most patterns that a tuple may have. */
  int LARGEST_TUPLE = 100_000;

  /** Independent +-1 patterns with random labels. */
  static Ensemble independent() {
    return new Independent(Inputs.BINARY);
  }

  /** Gaussian pairs with one label and exactly this overlap (López, Schröder and Opper 1995). */
  static Ensemble pairs(double overlap) {
    return new Pairs(Mix.of(overlap), Inputs.GAUSSIAN);
  }

  /**
   * Pairs of +-1 patterns that differ in the share {@code dIn} of their inputs, and of which the
   * share {@code dOut} have opposite labels (Borra et al. 2019).
   */
  static Ensemble distance(double dIn, double dOut) {
    return new Distance(dIn, dOut, Inputs.BINARY);
  }

  /** Gaussian pairs whose overlaps follow a distribution (López 12). */
  static Ensemble pairs(Mix mix) {
    return new Pairs(mix, Inputs.GAUSSIAN);
  }

  /** Gaussian tuples with one label and the same mean overlap between any two members. */
  static Ensemble tuples(int size, double overlap) {
    return new EqualTuples(size, overlap, Inputs.GAUSSIAN);
  }

  /** The same, with the overlap given as López's c, which is the overlap times the size. */
  static Ensemble scaledTuples(int size, double c) {
    return EqualTuples.scaled(size, c);
  }

  /** The limit of {@link #scaledTuples} for large sizes. It has a theory, and draws nothing. */
  static Ensemble largeTuples(double c) {
    return new LargeTuples(c, Inputs.GAUSSIAN);
  }

  /** Gaussian tuples with one label and these mean overlaps. */
  static Ensemble tuples(OverlapMatrix overlaps) {
    return new MatrixTuples(overlaps, Inputs.GAUSSIAN);
  }

  /** Independent +-1 inputs and labels with these means. The perceptron learns a bias. */
  static Ensemble biased(double inputBias, double labelBias) {
    return new Biased(inputBias, labelBias, Inputs.BINARY);
  }

  /** A window that slides along a sequence of +-1, labelled by the value that follows it. */
  static Ensemble sequence() {
    return new Sequence(Inputs.BINARY);
  }

  /** Its name, which enters its random streams. */
  String name();

  /** Its parameters by name, each a {@link Double}, an {@link Integer} or a {@link String}. */
  default SequencedMap<String, Object> parameters() {
    return new LinkedHashMap<>();
  }

  /** What the entries are. Any that are not all +-1 count as Gaussian. */
  default Inputs inputs() {
    return Inputs.GAUSSIAN;
  }

  /**
   * The same law with these inputs.
   *
   * @throws BadParameter if it has no such form
   */
  default Ensemble withInputs(Inputs inputs) {
    if (inputs != inputs()) {
      throw new BadParameter("inputs", "is " + inputs + "; " + name() + " takes only " + inputs());
    }
    return this;
  }

  default Unit unit() {
    return Unit.PATTERNS;
  }

  /** Whether the perceptron learns a bias along with its weights. */
  default boolean learnsBias() {
    return false;
  }

  /** A load well above any that can be stored, at which a search gives up. */
  default double loadLimit() {
    return 16;
  }

  /**
   * The nearest ensemble that N inputs can realise exactly.
   *
   * @throws BadParameter if there is none
   */
  default Realisation at(int dimension) {
    return new Realisation(this, dimension, List.of());
  }

  /**
   * The first patterns of one instance. Call it through {@link Realisation#draw}.
   *
   * <p>A longer draw must start with the same patterns, since a search draws again when it needs
   * more. So take all randomness from {@code streams}: {@link Streams#tuple streams.tuple(i)} gives
   * a fresh generator for pattern i, or for the i-th group of correlated patterns. Many threads may
   * call this at once. A measurement of capacity draws twice, and refuses an ensemble that breaks
   * this rule.
   *
   * @param patterns how many to return, exactly, even if that cuts the last group short
   */
  Patterns draw(Streams streams, int dimension, int patterns);

  /** The capacity for N -> infinity, in the ensemble's unit, if a theory gives it. */
  default Optional<Prediction> capacity(double kappa) {
    return Optional.empty();
  }

  /** The theory of its solutions for N -> infinity, with loads in its unit, if there is one. */
  default Optional<Replica> replica() {
    return Optional.empty();
  }

  /** The probability of separation at kappa = 0: exact for Gaussian inputs, close for binary. */
  default Optional<SeparationLaw> law(int dimension) {
    return Optional.empty();
  }
}
