package percap.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.ensemble.Weights;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.solver.Separability;

/**
 * Holds the solvers to the work that they take today, on fixed seeds and without a clock. The work
 * is first-order iterations, of two matrix products each, and pivots; for binary weights, it is
 * bounds.
 */
@Tag("backend")
class WorkBudgetTest {
  /** Room for rounding, which may change the path of a search from one vector width to another. */
  private static final double SLACK = 0.05;

  private static final int INSTANCES = 40;

  @Test
  void exactThresholdOfBinaryPatterns() {
    assertWork(iterations(independent(Inputs.BINARY, 333)), 333);
  }

  @Test
  void exactThresholdOfGaussianPatterns() {
    assertWork(iterations(independent(Inputs.GAUSSIAN, 200)), 244);
  }

  @Test
  void exactThresholdAimedOnASketch() {
    assertWork(iterations(independent(Inputs.GAUSSIAN, 500)), 554);
  }

  @Test
  void exactThresholdWithAMargin() {
    assertWork(iterations(independent(Inputs.BINARY, 200).kappa(0.5)), 128);
  }

  @Test
  void bracket() {
    assertWork(iterations(independent(Inputs.BINARY, 500).resolution(0.03)), 523);
  }

  @Test
  void exactThresholdForBinaryWeights() {
    assertWork(iterations(independent(Inputs.BINARY, 35).weights(Weights.BINARY)), 3733);
  }

  /** A search asks at every step whether it is cancelled. */
  @Test
  void largestMargin() {
    AtomicLong steps = new AtomicLong();
    SearchMonitor counting = new SearchMonitor(() -> steps.incrementAndGet() < 0);
    Ensemble ensemble = Ensemble.independent().withInputs(Inputs.GAUSSIAN);
    for (int instance = 0; instance < INSTANCES; instance++) {
      Problem problem = Problem.of(ensemble.at(200).draw(1, instance, 300));
      assertThat(counting.call(() -> Separability.maximiseMargin(problem)).isTight()).isTrue();
    }
    assertWork(steps.doubleValue() / INSTANCES, 44);
  }

  private static Capacity independent(Inputs inputs, int dimension) {
    return Capacity.of(Ensemble.independent().withInputs(inputs)).dimension(dimension);
  }

  private static double iterations(Capacity experiment) {
    try (ForkJoinPool pool = new ForkJoinPool(1)) {
      Estimate estimate = experiment.instances(INSTANCES).measure(pool);
      assertThat(estimate.undecided()).isZero();
      return estimate.effort().iterationsEach().mean();
    }
  }

  /** Far less work fails too: either the count is broken, or the budget no longer guards a gain. */
  private static void assertWork(double work, double usual) {
    assertThat(work).as("mean work for an instance").isBetween(0.7 * usual, (1 + SLACK) * usual);
  }
}
