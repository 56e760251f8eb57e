package percap.solver;

import java.util.Optional;
import java.util.stream.IntStream;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.solver.NearestPoint.Optimum;

/** Finds the largest margin of one problem whole. The proof checker supplies both bounds. */
final class MarginSearch {
  private final Constraints constraints;
  private final Scout scout;
  private final boolean inSight;

  /** Aims at the margin of a problem in the units that it has. */
  MarginSearch(Problem problem, Activity activity) {
    constraints = new Constraints(problem, activity);
    scout = new Scout(constraints, problem.count());
    inSight = scout.aimAtMargin();
  }

  Optimum optimum() {
    return NearestPoint.after(scout, constraints).optimise();
  }

  /** {@code problem} has kappa = 0. */
  static Margin of(Problem problem, Activity activity) {
    if (problem.bias()
        && IntStream.range(0, problem.count()).map(problem.patterns()::label).distinct().count()
            == 1) {
      double endless = Double.POSITIVE_INFINITY;
      return new Margin(Decision.of(problem, activity), endless, endless, Optional.empty());
    }
    Units units = Units.forMargin(problem);
    MarginSearch search = new MarginSearch(units.problem(), activity);
    // Where no margin is in sight, a verdict is the quicker way to learn that there is none.
    Verdict decided = search.inSight ? null : Decision.of(problem, activity);
    if (decided instanceof NotSeparable proof) {
      return new Margin(proof, Double.NaN, bound(proof, problem), Optional.of(proof));
    }
    Optimum optimum = search.optimum();
    activity.enter(Activity.Stage.CHECKING);
    Verdict verdict = units.restore(optimum.weights());
    double value = ProofChecker.lowestStability((Separable) verdict, problem);
    if (!(value > 0)) {
      verdict = decided == null ? Decision.of(problem, activity) : decided;
      value =
          verdict instanceof Separable proof
              ? ProofChecker.lowestStability(proof, problem)
              : Double.NaN;
    }
    NotSeparable support = verdict instanceof NotSeparable proof ? proof : optimum.multipliers();
    return new Margin(verdict, value, bound(support, problem), Optional.of(support));
  }

  /**
   * The bound that multipliers prove. With a bias it is taken about the mean, where it is sharper.
   */
  static double bound(NotSeparable proof, Problem problem) {
    Units units = Units.forMargin(problem);
    return units.restore(ProofChecker.marginBound(proof, units.problem()));
  }
}
