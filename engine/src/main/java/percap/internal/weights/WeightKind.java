package percap.internal.weights;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.ensemble.Weights;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Window;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.solver.Threshold;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/**
 * All that an experiment needs to know of one kind of weights. No method has a default, so a new
 * kind must answer each.
 *
 * <p>A measurement of capacity {@linkplain #check checks} its ensemble, expects the threshold at
 * the {@link #capacity} or else at the {@link #plainLoad}, plans by the {@link #cost}, {@linkplain
 * #requireDimension refuses} an N that is out of reach, and finds each instance's {@link
 * #threshold}. It reports the {@link #ties} and the {@link #law}, and fits only those sizes that
 * {@linkplain #keepsMargin keep their margin}.
 */
public sealed interface WeightKind permits SphericalWeights, BinaryWeights {
  /** The caveat on a {@link #law} for binary inputs. */
  String APPROXIMATE_LAW =
      "the law at finite N is exact for Gaussian inputs, and an approximation for binary ones";

  static WeightKind of(Weights weights) {
    return switch (weights) {
      case SPHERICAL -> new SphericalWeights();
      case BINARY -> new BinaryWeights();
    };
  }

  /** The domain of its problems. */
  Domain domain();

  /** The inputs that an ensemble has with these weights, unless others are asked for. */
  Inputs defaultInputs(Ensemble ensemble);

  /**
   * Returns an ensemble that such weights can learn.
   *
   * @throws BadParameter if they cannot
   */
  Ensemble check(Ensemble ensemble);

  /** The capacity for N -> infinity, in the ensemble's unit, if a theory gives it. */
  Optional<Prediction> capacity(Ensemble ensemble, double kappa);

  /** Roughly the capacity for independent patterns: where a search starts if there is no theory. */
  double plainLoad();

  /** The probability of separation at this N, if a law gives it. */
  Optional<SeparationLaw> law(Ensemble ensemble, int dimension, double kappa);

  /**
   * Whether the search goes through all weight vectors. Then its time grows exponentially with N,
   * its thresholds are exact at any width, and their high ends have no multipliers.
   */
  boolean isExhaustive();

  /**
   * Refuses an N that the search does not take.
   *
   * @param one what an instance would need, for the message
   * @throws BadParameter for the parameter {@code weights}
   */
  void requireDimension(int dimension, CostEstimate one);

  /** The width of bracket, in groups, that a search really aims at; 1 for the exact threshold. */
  int aimedWidth(SearchPlan plan, int dimension);

  /** What one {@link #threshold} near the plan's guess takes. It is finite for any N. */
  CostEstimate cost(SearchPlan plan, int dimension, Inputs inputs, double kappa);

  /**
   * Searches an endless sequence for weights in this kind's {@link #domain}, and returns the proofs
   * too.
   *
   * @param first gives the problem of the first so many groups; its domain is replaced by this one
   */
  Threshold threshold(IntFunction<Problem> first, SearchPlan plan, SearchMonitor monitor);

  /** What a search within a window has proved, and the threshold that it predicted, or else 0. */
  record Located(Threshold proved, int predicted) {}

  /** The same as an exact {@link #threshold}, but it may stop once the window is settled. */
  Located locate(IntFunction<Problem> first, SearchPlan plan, Window window, SearchMonitor monitor);

  /** Notes on stabilities that can equal kappa exactly, which are known before any search. */
  List<String> ties(int dimension, double kappa);

  /** Whether kappa acts as itself at this N. If not, a fit in 1/N must leave this size out. */
  boolean keepsMargin(int dimension, double kappa);

  /**
   * Why sizes that do not {@linkplain #keepsMargin keep their margin} are left out, and which to
   * use. It is empty if every size keeps it.
   *
   * @param fitted whether enough sizes remained for a fit
   */
  Optional<String> leftOutNote(double kappa, boolean fitted);
}
