package percap.internal.sampling;

import static percap.internal.kernel.Kernels.DOUBLES;

import percap.internal.kernel.Kernels;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.Separable;
import percap.solver.Margin;
import percap.solver.Separability;

/** The solutions of a problem with spherical weights, by two directions; empty if it has none. */
public final class Cone {
  /** The ball does not cross a cone in time that is narrower than this, in radians. */
  private static final double THIN = 0.05;

  public final Verdict verdict;

  /** Whether the solutions reach much less far in some direction than in another. */
  public final boolean isThin;

  /** The solution of largest margin. */
  public final double[] centre;

  /** A sum of patterns with factors of 0 or more, so that its hemisphere holds every solution. */
  final double[] pole;

  public Cone(Problem problem, SearchMonitor monitor) {
    verdict = monitor.call(() -> Separability.decide(problem));
    if (!(verdict instanceof Separable found)) {
      centre = new double[0];
      pole = centre;
      isThin = false;
      return;
    }
    Margin margin = monitor.call(() -> Separability.maximiseMargin(problem));
    centre =
        margin.value() > problem.kappa() && margin.verdict() instanceof Separable best
            ? best.weights()
            : found.weights();
    Patterns patterns = problem.patterns();
    double[] multipliers = margin.support().orElseThrow().multipliers();
    double[] row = Kernels.doubles(patterns.dimension());
    pole = new double[row.length];
    double squares = 0;
    for (int i = 0; i < multipliers.length; i++) {
      patterns.row(i, row);
      DOUBLES.addScaled(multipliers[i], row, pole, patterns.dimension());
      squares += multipliers[i] * multipliers[i] * DOUBLES.dot(row, row, patterns.dimension());
    }
    // Patterns that nearly cancel leave little room between their walls, and a margin leaves less.
    double width = Math.sqrt(DOUBLES.dot(pole, pole, patterns.dimension()) / squares);
    isThin = !(width * Math.sqrt(1 - problem.kappa() / margin.bound()) >= THIN);
  }

  public boolean isSolved() {
    return verdict instanceof Separable;
  }
}
