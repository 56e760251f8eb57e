package percap.solver;

import java.util.Optional;
import java.util.OptionalInt;
import percap.proof.ProofChecker;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/**
 * What was proved of a sequence of patterns, counted in groups of equal size.
 *
 * <p>{@link ProofChecker#proves} accepts each proof that a search returns, on the prefix of the
 * caller's problem that it is about. The constructor checks no proof, so it can also hold claims
 * that are yet to be verified, such as those read from a file.
 *
 * @param low the first {@code low} groups are separable
 * @param high the first {@code high} groups are not; empty if no such count was found
 * @param undecided whether the search ended at a count for which it found neither proof
 * @param iterations first-order iterations and pivots together
 * @param lowProof weights that store the first {@code low} groups; empty if {@code low} is 0
 * @param highProof a multiplier for each pattern of the first {@code high} groups; empty if there
 *     is no {@code high}, or if an enumeration of binary weights found it
 */
public record Threshold(
    int low,
    OptionalInt high,
    boolean undecided,
    long iterations,
    Optional<Separable> lowProof,
    Optional<NotSeparable> highProof) {
  /** Whether the threshold, the first count that is not separable, is known exactly. */
  public boolean isExact() {
    return high.isPresent() && high.getAsInt() == low + 1;
  }

  /** Leaves out the proofs, which are long. */
  @Override
  public String toString() {
    return "Threshold[low=%s, high=%s, undecided=%s, iterations=%s]"
        .formatted(low, high, undecided, iterations);
  }
}
