package percap.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static percap.proof.ProofChecker.proves;

import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import percap.ensemble.Ensemble;
import percap.patterns.Patterns;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.solver.Separability;

class ProofCheckerTest {
  private static final Problem LONG = Problem.of(Ensemble.independent().at(40).draw(3, 0, 160));
  private static final int THRESHOLD = Separability.threshold(LONG).low() + 1;

  @Test
  void damagedWeightsAreRejected() {
    Problem problem = LONG.prefix(THRESHOLD - 1);
    Separable proof = (Separable) Separability.decide(problem);
    assertThat(proves(proof, problem)).isTrue();
    assertThat(proves(proof, LONG.prefix(THRESHOLD))).isFalse();
    assertThat(proves(proof, problem.withKappa(0.5))).isFalse();
    assertThat(proves(new Separable(proof.weights(), 1e-9), problem)).isFalse();
    assertThat(proves(new Separable(Arrays.copyOf(proof.weights(), 39), 0), problem)).isFalse();
    assertThat(proves(new Separable(new double[40], 0), problem)).isFalse();
    for (int j = 0; j < 40; j++) {
      for (double damage : new double[] {1, -1, Double.NaN, Double.POSITIVE_INFINITY}) {
        double[] weights = proof.weights();
        weights[j] += damage;
        assertThat(proves(new Separable(weights, 0), problem)).isFalse();
      }
    }
  }

  @Test
  void damagedMultipliersAreRejected() {
    Problem problem = LONG.prefix(THRESHOLD);
    NotSeparable proof = (NotSeparable) Separability.decide(problem);
    assertThat(proves(proof, problem)).isTrue();
    assertThat(proves(new NotSeparable(new double[THRESHOLD]), problem)).isFalse();
    double[] shorter = Arrays.copyOf(proof.multipliers(), THRESHOLD - 1);
    assertThat(proves(new NotSeparable(shorter), LONG.prefix(THRESHOLD - 1))).isFalse();
    for (int i = 0; i < THRESHOLD; i++) {
      for (double damage : new double[] {1e-9, -1e-9, Double.NaN, Double.POSITIVE_INFINITY}) {
        double[] multipliers = proof.multipliers();
        multipliers[i] += damage;
        assertThat(proves(new NotSeparable(multipliers), problem)).isFalse();
      }
    }
  }

  /** Large enough for several slices and blocks, which a pool shares. */
  @Test
  void damageIsFoundInEveryPartOfALargeProof() {
    Problem all = Problem.of(Ensemble.independent().at(1100).draw(3, 0, 2600));
    Problem fewer = all.prefix(2050);
    Separable weights = (Separable) Separability.decide(fewer);
    NotSeparable multipliers = (NotSeparable) Separability.decide(all);
    try (ForkJoinPool pool = new ForkJoinPool(3)) {
      BiPredicate<Verdict, Problem> passes =
          (verdict, problem) -> pool.submit(() -> proves(verdict, problem)).join();
      assertThat(passes.test(weights, fewer) && passes.test(multipliers, all)).isTrue();
      for (int j : new int[] {0, 511, 512, 1099}) {
        double[] damaged = weights.weights();
        damaged[j] += 1;
        assertThat(passes.test(new Separable(damaged, 0), fewer)).isFalse();
        damaged = multipliers.multipliers();
        damaged[2 * j + 401] += 1e-9;
        assertThat(passes.test(new NotSeparable(damaged), all)).isFalse();
      }
    }
  }

  @Test
  void oneColumnThatDoesNotCancelSpoilsMultipliers() {
    for (int column : new int[] {0, 511, 512, 1099}) {
      double[][] rows = new double[2][1100];
      Arrays.fill(rows[0], 1);
      Arrays.fill(rows[1], -1);
      Verdict opposites = new NotSeparable(new double[] {1, 1});
      assertThat(proves(opposites, problem(rows, 1, 1))).isTrue();
      rows[1][column] = 1;
      assertThat(proves(opposites, problem(rows, 1, 1))).isFalse();
    }
  }

  @Test
  void negativeMultipliersThatCancelProveNothing() {
    assertThat(
            proves(
                new NotSeparable(new double[] {2, -1}), problem(new double[][] {{1}, {2}}, 1, 1)))
        .isFalse();
  }

  @Test
  void aFieldThatIsPositiveOnlyByRoundingIsRejected() {
    // The sum in order is 2^-60, and the true field is 2^-60 - 2^-55.
    Problem problem = problem(new double[][] {{1, -0x1p-55, -1, 0x1p-60}}, 1);
    assertThat(proves(new Separable(new double[] {1, 1, 1, 1}, 0), problem)).isFalse();
  }

  @Test
  void aStabilityEqualToKappaIsNotStored() {
    Problem tie = problem(new double[][] {{3, 4}}, 1).withKappa(5);
    assertThat(proves(new Separable(new double[] {3, 4}, 0), tie)).isFalse();
    assertThat(proves(new NotSeparable(new double[] {1}), tie)).isTrue();
    assertThat(proves(new NotSeparable(new double[] {1}), tie.withKappa(5 - 1e-9))).isFalse();
  }

  @Test
  void withABiasMultipliersMustBalanceTheLabels() {
    Problem line = problem(new double[][] {{1}, {2}}, 1, -1);
    NotSeparable proof = new NotSeparable(new double[] {2, 1});
    assertThat(proves(proof, line)).isTrue();
    assertThat(proves(proof, line.withBias())).isFalse();
  }

  @Test
  void underflowProvesNothing() {
    assertThat(proves(new NotSeparable(new double[] {1}), problem(new double[][] {{1e-200}}, 1)))
        .isFalse();
    Problem unit = problem(new double[][] {{1}}, 1).withKappa(2);
    assertThat(proves(new Separable(new double[] {1e-200}, 0), unit)).isFalse();
  }

  @Test
  void undecidedProvesNothing() {
    assertThat(proves(new Verdict.Undecided("no"), LONG)).isFalse();
  }

  private static Problem problem(double[][] rows, int... labels) {
    return Problem.of(Patterns.of(rows, labels));
  }
}
