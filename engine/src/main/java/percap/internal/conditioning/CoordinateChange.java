package percap.internal.conditioning;

import percap.proof.Domain;
import percap.proof.Problem;
import percap.proof.Verdict;

/**
 * A problem in coordinates that suit a search better. Each change asks the problem's {@link Domain}
 * whether it is allowed, since the new problem must have the same answer.
 */
public interface CoordinateChange {
  /** The problem to search. */
  Problem problem();

  /** Turns a verdict on {@link #problem} into one on the original, not yet checked. */
  Verdict restore(Verdict verdict);

  /** This change, and after it the {@link Rescaling} for a verdict. */
  default CoordinateChange rescaled() {
    Rescaling inner = Rescaling.forVerdict(problem());
    return new CoordinateChange() {
      @Override
      public Problem problem() {
        return inner.problem();
      }

      @Override
      public Verdict restore(Verdict verdict) {
        return CoordinateChange.this.restore(inner.restore(verdict));
      }
    };
  }

  /** Refuses a change that would take weights out of their domain. */
  static void require(boolean allowed, String change, Problem problem) {
    if (!allowed) {
      throw new IllegalArgumentException(problem.domain() + " weights allow no " + change);
    }
  }
}
