package percap.internal.search;

import java.util.BitSet;
import java.util.Optional;
import percap.internal.linear.PatternOperator;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Answers for the stored values, taken literally. A tall problem is solved on a {@link RowSample},
 * which grows until its answer holds for all rows.
 */
public final class RowGeneration {
  private RowGeneration() {}

  public static Verdict decide(Problem problem, SearchMonitor monitor) {
    return decide(problem, new BitSet(), monitor);
  }

  /** {@code telling} gathers the rows that matter, for a series of problems on the same rows. */
  public static Verdict decide(Problem problem, BitSet telling, SearchMonitor monitor) {
    RowSample sample = new RowSample(problem, telling);
    while (!sample.isWhole()) {
      Verdict verdict = decideWhole(sample.problem(), monitor);
      if (verdict instanceof NotSeparable proof) {
        return checked(sample.spread(proof), problem);
      }
      if (!(verdict instanceof Separable proof)) {
        return verdict;
      }
      double[] others = sample.others(proof);
      if (RowSample.least(others) > problem.kappa() && ProofChecker.proves(proof, problem)) {
        return proof;
      }
      sample.grow(others);
    }
    return decideWhole(problem, monitor);
  }

  /** {@code problem} has kappa = 0. */
  public static MarginBounds maximiseMargin(Problem problem, SearchMonitor monitor) {
    RowSample sample = new RowSample(problem, new BitSet());
    while (!sample.isWhole()) {
      MarginBounds margin = MarginSearch.maximise(sample.problem(), monitor);
      Optional<NotSeparable> support = margin.support().map(sample::spread);
      if (!(margin.verdict() instanceof Separable proof)) {
        Verdict verdict =
            margin.verdict() instanceof NotSeparable
                ? checked(support.orElseThrow(), problem)
                : margin.verdict();
        return new MarginBounds(verdict, Double.NaN, margin.bound(), support);
      }
      double[] others = sample.others(proof);
      if (RowSample.least(others) >= (1 - PatternOperator.MARGIN_AIM / 10) * margin.value()) {
        double value = ProofChecker.lowestStability(proof, problem);
        if (value > 0) {
          return new MarginBounds(proof, value, margin.bound(), support);
        }
      }
      sample.grow(others);
    }
    return MarginSearch.maximise(problem, monitor);
  }

  private static Verdict decideWhole(Problem problem, SearchMonitor monitor) {
    Verdict verdict = VerdictSearch.of(problem, monitor);
    return verdict instanceof Undecided && problem.kappa() > 0
        ? MarginSearch.decide(problem, monitor)
        : verdict;
  }

  private static Verdict checked(Verdict verdict, Problem problem) {
    return ProofChecker.proves(verdict, problem)
        ? verdict
        : new Undecided("the solver's answer did not pass the proof checker");
  }
}
