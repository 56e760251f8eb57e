package example;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.concurrent.ForkJoinPool;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.run.Solver;
import percap.solver.Margin;
import percap.solver.Separability;
import percap.solver.Threshold;
import percap.solver.Training;

/** A tour of the library, on problems whose answers are known. */
public final class Example {
  private Example() {}

  public static void main(String[] args) {
    // The corners of a square, packed once and labelled twice.
    Samples corners = Samples.of(FloatBuffer.wrap(new float[] {0, 0, 0, 1, 1, 0, 1, 1}), 2);
    Problem and = Problem.of(corners.labelled(new int[] {-1, -1, -1, 1})).withBias();
    Problem xor = Problem.of(corners.labelled(new int[] {-1, 1, 1, -1})).withBias();

    try (ForkJoinPool pool = new ForkJoinPool(2)) {
      Solver solver = Solver.on(pool);
      store(solver, and);
      refute(solver, xor);
      measure(pool);
    }
  }

  private static void store(Solver solver, Problem and) {
    Margin margin = solver.maximiseMargin(and);
    check("AND has the margin " + margin.value(), isNear(margin.value(), Math.sqrt(2) / 4));

    double[] stabilities = Separability.stabilities(and, (Verdict.Separable) margin.verdict());
    check(
        "its stabilities are " + Arrays.toString(stabilities),
        isNear(stabilities[0], 3 * margin.value()) && isNear(stabilities[3], margin.value()));

    Training training = solver.train(and, 100);
    check("the perceptron rule learns it in " + training.epochs() + " epochs", training.learned());
  }

  private static void refute(Solver solver, Problem xor) {
    Verdict verdict = solver.decide(xor);
    String answer =
        switch (verdict) {
          case Verdict.Separable proof -> "stored by " + Arrays.toString(proof.weights());
          case Verdict.NotSeparable proof -> "refuted by the rows " + Arrays.toString(proof.rows());
          case Verdict.Undecided(String reason) -> "undecided: " + reason;
        };
    check(
        "XOR is " + answer,
        verdict instanceof Verdict.NotSeparable && ProofChecker.proves(verdict, xor));

    Threshold threshold = solver.threshold(xor);
    check(
        "its first " + threshold.low() + " rows fit", threshold.isExact() && threshold.low() == 3);
  }

  private static void measure(ForkJoinPool pool) {
    Estimate estimate = Capacity.of(new Subspace(2)).dimension(60).instances(200).measure(pool);
    check(
        "an ensemble of our own has the capacity %.3f +- %.3f (%s)"
            .formatted(estimate.alpha(), estimate.stderr(), estimate.effort().backend()),
        estimate.undecided() == 0 && Math.abs(estimate.alpha() - 1) < 4 * estimate.stderr());
  }

  private static boolean isNear(double value, double expected) {
    return Math.abs(value - expected) < 1e-6 * expected;
  }

  private static void check(String claim, boolean holds) {
    if (!holds) {
      throw new AssertionError("wrong: " + claim);
    }
    IO.println(claim);
  }
}
