package percap.solver;

import java.util.Optional;
import percap.internal.linear.PatternOperator;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;

/**
 * The largest margin, in the patterns' own units, between two proved bounds.
 *
 * @param verdict at kappa = 0; if separable, its weights give every pattern at least {@code value}
 * @param value NaN unless separable; infinite if there is a bias and only one label
 * @param bound no weights have a larger margin
 * @param support the multipliers that prove the bound, which are positive on the support rows
 */
public record Margin(Verdict verdict, double value, double bound, Optional<NotSeparable> support) {
  /** Bounds that differ by no more than this share count as met. */
  public static final double ACCURACY = PatternOperator.MARGIN_ACCURACY;

  /**
   * Whether the bounds meet. If they do not, the largest margin is undecided, and {@code value} is
   * only a lower bound.
   */
  public boolean isTight() {
    return value >= (1 - ACCURACY) * bound;
  }

  /** The numbers of the rows that hold the margin, or that conflict. */
  public int[] supportRows() {
    return support.map(NotSeparable::rows).orElse(new int[0]);
  }
}
