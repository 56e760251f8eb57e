package percap.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import org.junit.jupiter.api.Test;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Ensemble;

class CapacityTest {
  private static final Capacity SMALL = Capacity.of(Ensemble.distance(0.2, 0.25)).dimension(40);

  @Test
  void theFirstExampleAgreesWithBorra() {
    Estimate estimate =
        Capacity.of(Ensemble.distance(0.1, 0.0)).dimension(200).instances(1000).measure();
    assertThat(estimate.deviation()).isBetween(-3.0, 3.0);
    assertThat(estimate.stderr()).isBetween(0.002, 0.004);
    assertThat(estimate.brackets().orElseThrow().exact()).isEqualTo(1000);
    assertThat(estimate.effort().iterationsEach().p50()).isPositive();
  }

  @Test
  void threadsChangeNothingEvenWhenPrecisionDecidesTheCount() {
    List<Estimate> estimates = new ArrayList<>();
    for (int threads : new int[] {1, 2, 7}) {
      try (ForkJoinPool pool = new ForkJoinPool(threads)) {
        estimates.add(SMALL.precision(0.006).measure(pool));
      }
    }
    Estimate first = estimates.getFirst();
    assertThat(first.stderr()).isBetween(0.004, 0.006);
    assertThat(estimates).extracting(Estimate::evidence).containsOnly(first.evidence());
    assertThat(SMALL.instances(first.instances()).measure().capacity()).isEqualTo(first.capacity());
  }

  @Test
  void aPointGivesTheSameResultAloneAsInASweep() {
    List<Capacity> sweep = List.of(SMALL.dimension(90), SMALL.kappa(0.5).precision(0.01), SMALL);
    List<Estimate> estimates = new ArrayList<>();
    Capacity.measureAll(sweep, ForkJoinPool.commonPool(), estimates::add, _ -> {});
    assertThat(estimates)
        .extracting(Estimate::evidence)
        .isEqualTo(sweep.stream().map(point -> point.measure().evidence()).toList());
  }

  @Test
  void aWrongGuessChangesNothing() {
    for (double guess : new double[] {0, 0.3, 9}) {
      assertThat(SMALL.method(Method.certified().withGuess(guess)).measure().evidence())
          .isEqualTo(SMALL.measure().evidence());
    }
  }

  @Test
  void instancesPastTheLimitStayInTheEstimate() {
    Estimate free = SMALL.measure();
    Estimate few = SMALL.method(Method.certified().withMaxLoad(1.3)).measure();
    assertThat(((Evidence.Thresholds) few.evidence()).censored()).isPositive();
    assertThat(few.alpha()).isEqualTo(free.alpha());
    assertThat(few.notes()).singleElement().asString().contains("still separable");

    Estimate most = SMALL.method(Method.certified().withMaxLoad(0.5)).precision(0.01).measure();
    assertThat(most.alpha()).isNaN();
    assertThat(most.capacity().low()).isBetween(0.5, free.alpha());
    assertThat(most.capacity().high()).isInfinite();
  }

  @Test
  void anExperimentCanBeWrittenDownAndReadBack() {
    Method method = Method.certified().withGuess(1).withMaxLoad(3);
    for (Capacity experiment :
        List.of(SMALL, SMALL.seed(Long.MIN_VALUE).kappa(1e-5).precision(0.1).method(method))) {
      Map<String, String> written = new HashMap<>();
      experiment.describe().forEach((name, value) -> written.put(name, value.toString()));
      assertThat(Capacity.read(new Arguments(written))).isEqualTo(experiment);
    }
  }

  @Test
  void whatCannotFitIsRefusedBeforeAnythingRuns() {
    List<Estimate> estimates = new ArrayList<>();
    List<Capacity> sweep = List.of(SMALL, SMALL.dimension(1_000_000));
    assertThatThrownBy(
            () -> Capacity.measureAll(sweep, ForkJoinPool.commonPool(), estimates::add, _ -> {}))
        .isInstanceOf(BadParameter.class)
        .hasMessageContaining("GB");
    assertThat(estimates).isEmpty();
  }
}
