package percap.internal.weights;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.internal.binary.Enumeration;
import percap.internal.work.CostEstimate;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Time;
import percap.internal.work.Window;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.solver.Threshold;
import percap.theory.Prediction;
import percap.theory.SeparationLaw;

/** Weights of +-1 on inputs of +-1, which are searched exhaustively. */
record BinaryWeights() implements WeightKind {
  @Override
  public Domain domain() {
    return Domain.BINARY;
  }

  @Override
  public Inputs defaultInputs(Ensemble ensemble) {
    return Inputs.BINARY;
  }

  @Override
  public Ensemble check(Ensemble ensemble) {
    if (ensemble.inputs() != Inputs.BINARY) {
      throw new BadParameter("weights", "is binary, which takes only `inputs=binary`");
    }
    if (ensemble.learnsBias()) {
      throw new BadParameter(
          "weights",
          "is binary, which has no bias to learn; " + ensemble.name() + " needs spherical weights");
    }
    return ensemble;
  }

  /** The load at which the entropy reaches 0. */
  @Override
  public Optional<Prediction> capacity(Ensemble ensemble, double kappa) {
    return ensemble.replica().map(it -> Prediction.exact(it.binaryCapacity(kappa).zeroEntropy()));
  }

  @Override
  public double plainLoad() {
    return 0.83;
  }

  @Override
  public Optional<SeparationLaw> law(Ensemble ensemble, int dimension, double kappa) {
    return Optional.empty();
  }

  @Override
  public boolean isExhaustive() {
    return true;
  }

  @Override
  public void requireDimension(int dimension, CostEstimate one) {
    if (dimension > Enumeration.LARGEST_DIMENSION) {
      // Just past the limit a search would be quick, and its time is not the reason.
      String time =
          one.seconds() < 3600
              ? ""
              : ", and one instance would take %s on one core".formatted(Time.rough(one.seconds()));
      throw new BadParameter(
          "weights",
          "is binary, for which N can be at most %d; N = %d is beyond reach%s"
              .formatted(Enumeration.LARGEST_DIMENSION, dimension, time));
    }
  }

  @Override
  public int aimedWidth(SearchPlan plan, int dimension) {
    return 1;
  }

  @Override
  public CostEstimate cost(SearchPlan plan, int dimension, Inputs inputs, double kappa) {
    return Enumeration.costOfThreshold(dimension, plan.group() * plan.guess(), kappa);
  }

  @Override
  public Threshold threshold(IntFunction<Problem> first, SearchPlan plan, SearchMonitor monitor) {
    return Enumeration.threshold(
            count -> first.apply(count).withDomain(domain()),
            plan.group(),
            plan.limit(),
            plan.guess(),
            monitor)
        .as(Threshold::new);
  }

  @Override
  public Located locate(
      IntFunction<Problem> first, SearchPlan plan, Window window, SearchMonitor monitor) {
    return new Located(threshold(first, plan, monitor), 0);
  }

  @Override
  public List<String> ties(int dimension, double kappa) {
    return dimension % 2 == 0 && kappa == 0
        ? List.of(
            "at an even N a stability can be exactly 0, which counts as an error; an odd N has no such ties, and lies nearer to the theory")
        : List.of();
  }

  /**
   * Whether kappa lies midway between the least field that stores a pattern and the next below. If
   * not, the steps of the field act as another margin, up to 1/sqrt(N) away.
   */
  @Override
  public boolean keepsMargin(int dimension, double kappa) {
    double steps = (kappa * Math.sqrt(dimension) - dimension - 1) / 2;
    return Math.abs(steps - Math.rint(steps)) < 0.01;
  }

  @Override
  public Optional<String> leftOutNote(double kappa, boolean fitted) {
    return Optional.of(
        kappa == 0
            ? "ties shift binary weights' results at an even N as 1/sqrt(N), not as 1/N, so %s; use odd N only"
                .formatted(fitted ? "the fit leaves those sizes out" : "there is no fit")
            : "binary weights' fields are whole numbers, which moves the margin by up to 1/sqrt(N), so %s; use N at which kappa sqrt(N) is a whole number, even for odd N and odd for even N"
                .formatted(fitted ? "the fit leaves some sizes out" : "there is no fit"));
  }
}
