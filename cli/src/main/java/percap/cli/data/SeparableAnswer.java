package percap.cli.data;

import java.util.Optional;
import percap.internal.rank.RankSearch;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;
import percap.run.Solver;
import percap.solver.Margin;
import percap.solver.Rank;
import percap.solver.Separability;

/**
 * What {@code separable} finds.
 *
 * @param marginBound the margin that the multipliers rule out; NaN if there are none
 * @param margin the largest, if it was asked for and there is one
 */
record SeparableAnswer(
    Verdict verdict,
    double marginBound,
    Optional<Margin> margin,
    Optional<Rank> rank,
    double seconds) {
  static SeparableAnswer find(Solver solver, Samples samples, Problem problem, boolean maximise) {
    long start = System.nanoTime();
    Optional<Margin> margin =
        maximise ? Optional.of(solver.maximiseMargin(problem)) : Optional.empty();
    // The largest margin's verdict is for kappa = 0.
    Verdict verdict =
        margin
            .filter(found -> problem.kappa() == 0 || found.value() > problem.kappa())
            .map(Margin::verdict)
            .orElseGet(() -> solver.decide(problem));
    double seconds = (System.nanoTime() - start) / 1e9;
    return new SeparableAnswer(
        verdict,
        verdict instanceof Verdict.NotSeparable proof
            ? Separability.marginBound(problem, proof)
            : Double.NaN,
        margin.filter(found -> found.verdict() instanceof Separable),
        solver.run(() -> Rank.ifCheap(samples, problem.bias(), RankSearch.UNNOTICED)),
        seconds);
  }

  boolean isUndecided() {
    return verdict instanceof Undecided || margin.filter(found -> !found.isTight()).isPresent();
  }
}
