package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import percap.ensemble.Ensemble;
import percap.internal.conditioning.Decorrelation;
import percap.internal.conditioning.Rescaling;
import percap.internal.conditioning.Whitening;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/** A problem of binary weights is solved as one or refused, and never solved on the sphere. */
class DomainTest {
  private static final Problem REAL =
      Problem.of(Patterns.of(new double[][] {{3, 0.5}, {2, -1}, {7, 2}}, new int[] {1, 1, 1}))
          .withDomain(Domain.BINARY);

  @Test
  void theCheckerTakesOnlyWeightsOfExactlyPlusOrMinusOne() {
    assertThat(ProofChecker.proves(new Separable(new double[] {1, -1}, 0), REAL)).isTrue();
    for (double[] weights : new double[][] {{2, 2}, {1, 0}, {1, Math.nextDown(1.0)}}) {
      Separable proof = new Separable(weights, 0);
      assertThat(ProofChecker.proves(proof, REAL.withDomain(Domain.SPHERICAL))).isTrue();
      assertThat(ProofChecker.proves(proof, REAL)).isFalse();
    }
    assertThat(ProofChecker.proves(new Separable(new double[] {1, 1}, 0.5), REAL)).isFalse();
  }

  @Test
  void multipliersRefuteBinaryWeightsOnlyWhereTheyRefuteAll() {
    NotSeparable second = new NotSeparable(new double[] {0, 1, 0});
    assertThat(ProofChecker.proves(second, REAL.withKappa(2.3))).isTrue();
    assertThat(ProofChecker.proves(second, REAL.withKappa(2.2))).isFalse();
  }

  @Test
  void aThresholdIsThatOfBruteForce() {
    for (int seed = 0; seed < 20; seed++) {
      Problem problem =
          Problem.of(Ensemble.independent().at(5 + seed % 4).draw(seed, 0, 30))
              .withDomain(Domain.BINARY)
              .withKappa(0.45 * (seed % 2));
      int dimension = problem.patterns().dimension();
      int longest =
          IntStream.range(0, 1 << dimension).map(bits -> stored(problem, bits)).max().orElseThrow();
      Threshold found = Separability.threshold(problem);
      assertThat(found.low()).isEqualTo(longest);
      assertThat(found.high()).hasValue(longest + 1);
      assertThat(found.highProof()).isEmpty();
      assertThat(ProofChecker.proves(found.lowProof().orElseThrow(), problem.prefix(longest)))
          .isTrue();
    }
  }

  @Test
  void whatCannotBeAnsweredIsRefused() {
    assertRefused(() -> Separability.decide(REAL), "a verdict cannot be proved");
    assertRefused(() -> Separability.maximiseMargin(REAL), "the largest margin cannot be proved");
    assertRefused(() -> PerceptronRule.train(REAL, 10), "only spherical weights");
    assertRefused(() -> Separability.threshold(REAL), "need inputs of +1 or -1");
    assertRefused(REAL::withBias, "binary weights take no bias");
  }

  @Test
  void noChangeOfCoordinatesLeavesTheDomain() {
    SearchMonitor monitor = SearchMonitor.unwatched();
    Separable signs = new Separable(new double[] {1, -1}, 0);
    assertThat(Rescaling.forVerdict(REAL).problem()).isEqualTo(REAL);
    assertThat(Rescaling.forMargin(REAL).restore(signs)).isEqualTo(signs);
    assertThat(Decorrelation.helpsIfSlow(REAL)).isFalse();
    assertRefused(() -> new Decorrelation(REAL, monitor), "allow no decorrelation");
    assertRefused(() -> new Whitening(REAL, new double[] {1, 1, 1}, monitor), "allow no whitening");
  }

  private static void assertRefused(Runnable call, String cause) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
  }

  /** How many patterns the weights with these signs store before their first error. */
  private static int stored(Problem problem, int bits) {
    double[] weights = new double[problem.patterns().dimension()];
    Arrays.setAll(weights, j -> 1 - 2 * ((bits >> j) & 1));
    return (int)
        Arrays.stream(Separability.stabilities(problem, new Separable(weights, 0)))
            .takeWhile(stability -> stability > problem.kappa())
            .count();
  }
}
