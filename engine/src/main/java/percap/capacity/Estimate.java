package percap.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import percap.ensemble.Inputs;
import percap.ensemble.Unit;
import percap.internal.weights.WeightKind;
import percap.statistics.Measured;
import percap.statistics.Percentiles;
import percap.theory.Prediction;

/**
 * A measured capacity.
 *
 * @param experiment what was measured, with the parameters really used after any rounding
 * @param capacity in the ensemble's unit per input
 * @param theory the capacity for N -> infinity, if a theory gives it
 * @param notes caveats that belong beside the result
 */
public record Estimate(
    Capacity experiment,
    Measured capacity,
    Optional<Prediction> theory,
    int instances,
    Evidence evidence,
    List<String> notes,
    Effort effort) {
  /**
   * What the measurement cost. Unlike the rest of an estimate, it varies from run to run.
   *
   * @param seconds the wall time of this run alone
   * @param reused how many of the outcomes an earlier run had stored
   */
  public record Effort(
      String backend,
      double seconds,
      Percentiles secondsEach,
      Percentiles iterationsEach,
      long reused) {}

  public Estimate {
    notes = List.copyOf(notes);
  }

  /** The capacity; NaN if too few instances have a known threshold. */
  public double alpha() {
    return capacity.value();
  }

  /** Its standard error; NaN for a single instance. */
  public double stderr() {
    return capacity.stderr();
  }

  /** The part of the standard error that wide brackets leave, however many instances there are. */
  public double bracketError() {
    double gap = brackets().map(it -> it.halfGap() / experiment.dimension()).orElse(Double.NaN);
    // A provisional estimate is made from predictions, and not from the ends of its brackets.
    return gap > 0 && experiment.method() instanceof Method.Certified it && it.adaptive()
        ? Double.NaN
        : gap;
  }

  /** The rest of the standard error, which falls as the root of the number of instances. */
  public double statisticalError() {
    return stderr() - bracketError();
  }

  /** Whether the value and its interval are those of a lower bound on the capacity. */
  public boolean isLowerBound() {
    return evidence instanceof Evidence.Scan;
  }

  public Unit unit() {
    return experiment.ensemble().unit();
  }

  /** Each instance's proved bracket, if the method gives proofs. */
  public Optional<Brackets> brackets() {
    return evidence instanceof Evidence.Thresholds proved
        ? Optional.of(proved.brackets())
        : Optional.empty();
  }

  public int undecided() {
    return evidence instanceof Evidence.Thresholds proved ? proved.undecided() : 0;
  }

  /** Standard errors by which the capacity lies above the theory; NaN if either is missing. */
  public double deviation() {
    return deviation(capacity, theory);
  }

  /** The whole curve against the count that the capacity was read from. */
  public List<CurvePoint> curve() {
    return Curves.of(this);
  }

  /** The notes, with any caveat on the curve's exact law. */
  public List<String> curveNotes() {
    List<String> all = new ArrayList<>(notes);
    if (experiment.ensemble().inputs() == Inputs.BINARY && Curves.law(experiment).isPresent()) {
      all.add(WeightKind.APPROXIMATE_LAW);
    }
    if (evidence instanceof Evidence.Thresholds
        && Curves.law(experiment).isPresent()
        && Double.isNaN(curve().getFirst().exact())) {
      all.add("the tuples are too large for the exact law to be computed along this curve");
    }
    return all;
  }

  static double deviation(Measured capacity, Optional<Prediction> theory) {
    return theory
        .map(known ->
            (capacity.value() - known.value()) / Math.hypot(capacity.stderr(), known.stderr()))
        .orElse(Double.NaN);
  }
}
