package percap.internal.search;

import java.util.Optional;
import java.util.OptionalInt;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/**
 * What a search for a threshold found, with checked proofs. The documented {@code Threshold} lies
 * above the searches, and has these components with the same meaning.
 */
public record ProvedBracket(
    int low,
    OptionalInt high,
    boolean undecided,
    long iterations,
    Optional<Separable> lowProof,
    Optional<NotSeparable> highProof) {
  /** A constructor that takes these components. */
  public interface Maker<R> {
    R make(
        int low,
        OptionalInt high,
        boolean undecided,
        long iterations,
        Optional<Separable> lowProof,
        Optional<NotSeparable> highProof);
  }

  /** As in {@code as(Threshold::new)}. */
  public <R> R as(Maker<R> maker) {
    return maker.make(low, high, undecided, iterations, lowProof, highProof);
  }
}
