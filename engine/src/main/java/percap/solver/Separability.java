package percap.solver;

import java.util.Arrays;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Undecided;

/** Decides whether a perceptron can store patterns, with a checked proof. Safe on any thread. */
public final class Separability {
  private Separability() {}

  /** Decides with no margin and no bias. */
  public static Verdict decide(Patterns patterns) {
    return decide(Problem.of(patterns));
  }

  public static Verdict decide(Problem problem) {
    return Equilibration.of(problem)
        .map(scaled -> checked(scaled.restore(search(scaled.problem())), problem))
        .orElseGet(() -> search(problem));
  }

  /** Finds how many of the problem's patterns, taken in order, can be stored. */
  public static Threshold threshold(Problem problem) {
    Problem scaled = Equilibration.of(problem).map(Equilibration::problem).orElse(problem);
    return new ThresholdSearch(1, 1, problem.count(), Activity.unwatched())
        .within(scaled, problem.count());
  }

  private static Verdict search(Problem problem) {
    Constraints constraints = new Constraints(problem, Activity.unwatched());
    Scout scout = new Scout(constraints, problem.count());
    scout.explore(false, _ -> 0);
    if (scout.storesAll()) {
      Verdict easy = Candidates.proof(constraints, scout.weights());
      if (ProofChecker.proves(easy, problem)) {
        return easy;
      }
    }
    NearestPoint solver = new NearestPoint(constraints, scout.ranking(problem.count()));
    Verdict verdict = solver.decide(problem.count()).verdict();
    if (verdict instanceof NotSeparable proof) {
      verdict = new NotSeparable(Arrays.copyOf(proof.multipliers(), problem.count()));
    }
    return checked(verdict, problem);
  }

  private static Verdict checked(Verdict verdict, Problem problem) {
    return verdict instanceof Undecided || ProofChecker.proves(verdict, problem)
        ? verdict
        : new Undecided("the solver's answer did not pass the proof checker");
  }
}
