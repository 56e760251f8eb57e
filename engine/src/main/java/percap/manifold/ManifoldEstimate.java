package percap.manifold;

import java.util.List;
import java.util.Optional;
import percap.capacity.Brackets;
import percap.capacity.Estimate;
import percap.internal.projection.ManifoldStudy;
import percap.solver.Rank;
import percap.statistics.Measured;

/**
 * The measured capacity of point clouds.
 *
 * @param rows those that were used
 * @param rank theirs; empty if they are taken literally, or are large and no trial came near it
 * @param criticalDimension the projections at which half of the trials are separable; NaN if half
 *     are censored
 * @param brackets for each trial, {@code low} projections are proved not separable and {@code high}
 *     proved separable
 * @param censored trials that are not separable even in all of the features
 */
public record ManifoldEstimate(
    int classes,
    int rows,
    int features,
    Optional<Rank> rank,
    Measured criticalDimension,
    Brackets brackets,
    int undecided,
    int censored,
    List<String> notes,
    Estimate.Effort effort) {
  public ManifoldEstimate {
    notes = List.copyOf(notes);
  }

  /** The classes over the critical dimension. */
  public Measured capacity() {
    return ManifoldStudy.capacity(classes, criticalDimension);
  }

  /** The capacity's value; NaN if there is no critical dimension. */
  public double alpha() {
    return capacity().value();
  }

  /** Its standard error; NaN for a single trial. */
  public double stderr() {
    return capacity().stderr();
  }

  /** The number of trials. */
  public int trials() {
    return brackets.size();
  }
}
