package percap.solver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import percap.proof.Problem;
import percap.proof.ProofChecker;

/** Asserts that a threshold carries the proofs of its ends. */
public final class ThresholdProofs {
  private ThresholdProofs() {}

  /** Returns the threshold. {@code first} gives the problem of the first so many groups. */
  public static Threshold assertProved(Threshold found, IntFunction<Problem> first) {
    assertThat(found.lowProof().isPresent()).as("weights of %s", found).isEqualTo(found.low() > 0);
    assertThat(found.highProof().isPresent())
        .as("multipliers of %s", found)
        .isEqualTo(found.high().isPresent());
    assertThat(found.lowProof().stream())
        .allMatch(proof -> ProofChecker.proves(proof, first.apply(found.low())));
    assertThat(found.highProof().stream())
        .allMatch(proof -> ProofChecker.proves(proof, first.apply(found.high().orElseThrow())));
    return found;
  }

  /** The problem's threshold, once its proofs have been checked. */
  static Threshold proved(Problem problem) {
    return assertProved(Separability.threshold(problem), problem::prefix);
  }
}
