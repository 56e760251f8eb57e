package percap.internal.checking;

import percap.internal.matrix.PatternMatrix;
import percap.internal.samples.AffinePatterns;

/** How close to kappa a margin must be to count as a tie, which is not separable. */
public final class Ties {
  /** A margin within this share of the patterns' length above kappa may count as a tie. */
  public static final double TOLERANCE = 1e-10;

  /** Nor may it be more than this share of kappa above kappa. */
  public static final double SHARE_OF_KAPPA = 1e-9;

  private Ties() {}

  /**
   * How far above kappa a bound may be and still count as a tie, among patterns of this length. For
   * an ensemble, a kappa below the resolution is as good as 0.
   */
  public static double tolerance(PatternMatrix patterns, double kappa, double length) {
    double resolution = TOLERANCE * length;
    double least = patterns instanceof AffinePatterns ? 0 : resolution;
    return kappa > least ? Math.min(resolution, SHARE_OF_KAPPA * kappa) : resolution;
  }
}
