package percap.internal.weights;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import percap.ensemble.Ensemble;
import percap.ensemble.Realisation;
import percap.ensemble.Weights;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.solver.Separability;
import percap.solver.Threshold;

/** What every kind of weights must hold to. A new kind is covered by being added. */
class WeightKindTest {
  @ParameterizedTest
  @EnumSource
  void itsSearchProvesThresholdsInItsOwnDomain(Weights weights) {
    WeightKind kind = WeightKind.of(weights);
    assertThat(kind.domain()).hasToString(weights.toString());
    Ensemble plain = Ensemble.independent();
    Realisation drawn = kind.check(plain.withInputs(kind.defaultInputs(plain))).at(15);
    for (int seed = 0; seed < 10; seed++) {
      Problem given = Problem.of(drawn.draw(seed, 0, 80));
      Problem problem = given.withDomain(kind.domain());
      Threshold found =
          kind.threshold(given::prefix, new SearchPlan(1, 1, 80, 10), SearchMonitor.unwatched());
      assertThat(found.isExact()).isTrue();
      assertThat(found.low()).isEqualTo(Separability.threshold(problem).low());
      assertThat(ProofChecker.proves(found.lowProof().orElseThrow(), problem.prefix(found.low())))
          .isTrue();
      assertThat(found.highProof().stream())
          .hasSize(kind.isExhaustive() ? 0 : 1)
          .allMatch(proof -> ProofChecker.proves(proof, problem.prefix(found.low() + 1)));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSizeThatIsLeftOutOfAFitHasItsNote(Weights weights) {
    WeightKind kind = WeightKind.of(weights);
    assertThat(kind.keepsMargin(15, 0)).isTrue();
    assertThat(kind.leftOutNote(0, true).isEmpty()).isEqualTo(kind.keepsMargin(16, 0));
    assertThat(kind.ties(16, 0).isEmpty()).isEqualTo(kind.keepsMargin(16, 0));
  }
}
