package percap.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import percap.ensemble.Ensemble;
import percap.ensemble.Inputs;
import percap.ensemble.Mix;
import percap.ensemble.OverlapMatrix;
import percap.theory.SeparationLaw;

/** Measurements against laws that hold exactly. Seeds are fixed, so none of this is flaky. */
class ExactLawsTest {
  static List<Ensemble> gaussian() {
    return List.of(
        Ensemble.independent().withInputs(Inputs.GAUSSIAN),
        Ensemble.pairs(0.8),
        Ensemble.pairs(-0.9),
        Ensemble.pairs(1),
        Ensemble.pairs(Mix.parse("0.9=0.3,-0.7=0.7")),
        Ensemble.tuples(7, -0.15),
        Ensemble.tuples(40, 0.02),
        Ensemble.tuples(OverlapMatrix.parse("1,0.7,-0.4;0.7,1,0.1;-0.4,0.1,1")),
        Ensemble.biased(0.8, 0).withInputs(Inputs.GAUSSIAN),
        Ensemble.distance(0.1, 0.3).withInputs(Inputs.GAUSSIAN));
  }

  @ParameterizedTest
  @MethodSource("gaussian")
  void theSeparableShareFollowsTheLaw(Ensemble ensemble) {
    checkShares(ensemble, 2, 4000);
    checkShares(ensemble, 5, 4000);
    checkShares(ensemble, 30, 1500);
  }

  @Tag("slow")
  @ParameterizedTest
  @MethodSource("gaussian")
  void theSeparableShareFollowsTheLawClosely(Ensemble ensemble) {
    checkShares(ensemble, 5, 100_000);
    checkShares(ensemble, 50, 20_000);
    checkShares(ensemble, 200, 2000);
  }

  /** Kolmogorov and Smirnov's test, at a level of 1 in 1000. */
  private static void checkShares(Ensemble ensemble, int dimension, int instances) {
    Brackets brackets =
        exactBrackets(Capacity.of(ensemble).dimension(dimension).instances(instances));
    int group = ensemble.unit().patterns();
    int last = IntStream.range(0, instances).map(brackets::low).max().orElseThrow() + 1;
    double[] law = ensemble.law(dimension).orElseThrow().probabilities(0, group * last);
    for (int count = 0; count <= last; count++) {
      int stored = count;
      double separable =
          (double) IntStream.range(0, instances).filter(i -> brackets.low(i) >= stored).count();
      assertThat(separable / instances)
          .as("N = %d, count %d", dimension, count)
          .isCloseTo(law[group * count], within(1.95 / Math.sqrt(instances)));
    }
  }

  @Test
  void theIntervalCoversTheTrueCrossing() {
    assertThat(coverage(Ensemble.pairs(0.5), 5, 500)).isBetween(0.93, 0.99);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"5,4000", "50,2000", "200,1000"})
  void theIntervalCoversTheTrueCrossingAtEachSize(int dimension, int experiments) {
    double coverage =
        coverage(Ensemble.independent().withInputs(Inputs.GAUSSIAN), dimension, experiments);
    System.out.println("coverage at N = " + dimension + ": " + coverage);
    assertThat(coverage).isBetween(0.93, 0.99);
  }

  private static double coverage(Ensemble ensemble, int dimension, int experiments) {
    SeparationLaw law = ensemble.law(dimension).orElseThrow();
    int median = law.threshold(1).median();
    double[] around = law.probabilities(median - 1, median);
    double truth = (median - 1 + (around[0] - 0.5) / (around[0] - around[1])) / dimension;
    Capacity experiment = Capacity.of(ensemble).dimension(dimension).instances(100);
    List<Boolean> covered = new ArrayList<>();
    try (ForkJoinPool pool = new ForkJoinPool()) {
      Capacity.measureAll(
          IntStream.range(0, experiments).mapToObj(experiment::seed).toList(),
          pool,
          estimate ->
              covered.add(
                  estimate.capacity().low() <= truth && truth <= estimate.capacity().high()),
          _ -> {});
    }
    return covered.stream().filter(hit -> hit).count() / (double) experiments;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void noTinyInstanceIsUndecided(int dimension) {
    exactBrackets(Capacity.of(Ensemble.independent()).dimension(dimension).instances(10_000));
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void noTinyInstanceOfAnyKindIsUndecided(int dimension) {
    List<Ensemble> ensembles =
        List.of(
            Ensemble.independent(), Ensemble.pairs(0.5), Ensemble.distance(1.0 / dimension, 0.5));
    for (Ensemble ensemble : ensembles) {
      for (Inputs inputs : Inputs.values()) {
        for (double kappa : new double[] {0, 0.5, 1}) {
          exactBrackets(
              Capacity.of(ensemble.withInputs(inputs))
                  .dimension(dimension)
                  .kappa(kappa)
                  .instances(10_000));
        }
      }
    }
  }

  @Tag("slow")
  @Test
  void noInstanceInAHundredThousandIsUndecided() {
    exactBrackets(Capacity.of(Ensemble.independent()).dimension(200).instances(100_000));
    exactBrackets(Capacity.of(Ensemble.pairs(0.5)).dimension(200).instances(100_000));
  }

  /** In patterns, the shift is the same at every N; so in alpha it falls as 1/N. */
  @Test
  void withAMarginTheShiftFromTheoryFallsAsOneOverN() {
    for (Ensemble ensemble :
        List.of(Ensemble.independent(), Ensemble.pairs(-0.5), Ensemble.distance(0.2, 0.25))) {
      Capacity experiment = Capacity.of(ensemble).kappa(0.5).instances(3000);
      double theory = ensemble.capacity(0.5).orElseThrow().value();
      Estimate small = experiment.dimension(25).measure();
      Estimate large = experiment.dimension(200).measure();
      assertThat(25 * (small.alpha() - theory)).isBetween(0.3, 1.5);
      assertThat(200 * (large.alpha() - theory))
          .isCloseTo(
              25 * (small.alpha() - theory),
              within(3 * Math.hypot(200 * large.stderr(), 25 * small.stderr())));
    }
  }

  private static Brackets exactBrackets(Capacity experiment) {
    Estimate estimate = experiment.measure();
    Brackets brackets = estimate.brackets().orElseThrow();
    assertThat(estimate.undecided()).as("%s", experiment).isZero();
    assertThat(brackets.exact()).as("%s", experiment).isEqualTo(estimate.instances());
    return brackets;
  }
}
