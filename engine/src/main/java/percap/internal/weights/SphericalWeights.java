package percap.internal.weights;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.internal.descent.BracketWidth;
import percap.internal.search.ThresholdCost;
import percap.internal.search.ThresholdSearch;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Window;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.solver.Threshold;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/** Weights of any direction, for which storing patterns is a convex problem. */
record SphericalWeights() implements WeightKind {
  @Override
  public Domain domain() {
    return Domain.SPHERICAL;
  }

  @Override
  public Inputs defaultInputs(Ensemble ensemble) {
    return ensemble.inputs();
  }

  @Override
  public Ensemble check(Ensemble ensemble) {
    return ensemble;
  }

  @Override
  public Optional<Prediction> capacity(Ensemble ensemble, double kappa) {
    return ensemble.capacity(kappa);
  }

  @Override
  public double plainLoad() {
    return 2;
  }

  /** No law at finite N is known with a margin. */
  @Override
  public Optional<SeparationLaw> law(Ensemble ensemble, int dimension, double kappa) {
    return kappa == 0 ? ensemble.law(dimension) : Optional.empty();
  }

  @Override
  public boolean isExhaustive() {
    return false;
  }

  /** Only memory limits N. */
  @Override
  public void requireDimension(int dimension, CostEstimate one) {}

  @Override
  public int aimedWidth(SearchPlan plan, int dimension) {
    return BracketWidth.aimed(plan.width(), plan.guess(), dimension);
  }

  @Override
  public CostEstimate cost(SearchPlan plan, int dimension, Inputs inputs, double kappa) {
    return ThresholdCost.of(
        plan.guess(), plan.group(), plan.width(), dimension, inputs == Inputs.BINARY, kappa);
  }

  @Override
  public Threshold threshold(IntFunction<Problem> first, SearchPlan plan, SearchMonitor monitor) {
    return new ThresholdSearch(plan.group(), plan.width(), plan.limit(), monitor)
        .along(count -> first.apply(count).withDomain(domain()), plan.guess())
        .as(Threshold::new);
  }

  @Override
  public Located locate(
      IntFunction<Problem> first, SearchPlan plan, Window window, SearchMonitor monitor) {
    ThresholdSearch search = new ThresholdSearch(plan.group(), 1, plan.limit(), monitor);
    Threshold proved =
        search
            .along(count -> first.apply(count).withDomain(domain()), plan.guess(), window)
            .as(Threshold::new);
    return new Located(proved, search.predicted());
  }

  @Override
  public List<String> ties(int dimension, double kappa) {
    return List.of();
  }

  @Override
  public boolean keepsMargin(int dimension, double kappa) {
    return true;
  }

  @Override
  public Optional<String> leftOutNote(double kappa, boolean fitted) {
    return Optional.empty();
  }
}
