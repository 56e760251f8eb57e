package percap.internal.search;

import java.util.Optional;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;

/**
 * What a search for the largest margin found, with checked proofs. The documented {@code Margin}
 * lies above the searches, and has these components with the same meaning.
 */
public record MarginBounds(
    Verdict verdict, double value, double bound, Optional<NotSeparable> support) {
  /** For a verdict that is not {@code Separable}. */
  public static MarginBounds without(Verdict verdict, Problem problem) {
    return verdict instanceof NotSeparable proof
        ? new MarginBounds(
            proof, Double.NaN, ProofChecker.marginBound(proof, problem), Optional.of(proof))
        : new MarginBounds(verdict, Double.NaN, Double.POSITIVE_INFINITY, Optional.empty());
  }
}
