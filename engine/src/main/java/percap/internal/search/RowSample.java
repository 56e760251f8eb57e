package percap.internal.search;

import java.util.BitSet;
import java.util.Random;
import percap.internal.handles.Handles;
import percap.internal.linear.Ranking;
import percap.internal.linear.Stabilities;
import percap.proof.Problem;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;

/**
 * The rows of a tall problem that are worth solving for. About N rows decide any answer, so it
 * starts as a small sample, and grows by the rows that the answer so far fits worst.
 */
final class RowSample {
  private final Problem problem;
  private final int batch;
  private final BitSet chosen;

  /** {@code chosen} is empty, or has the rows of a similar problem; it grows with the sample. */
  RowSample(Problem problem, BitSet chosen) {
    this.problem = problem;
    this.chosen = chosen;
    batch = Math.toIntExact(2L * problem.patterns().dimension() + 50);
    if (problem.count() <= 4L * batch) {
      chosen.set(0, problem.count());
    } else if (chosen.cardinality() < batch) {
      new Random(problem.count()).ints(2L * batch, 0, problem.count()).forEach(chosen::set);
    }
  }

  boolean isWhole() {
    return chosen.cardinality() == problem.count();
  }

  /** The problem of the rows chosen so far. */
  Problem problem() {
    if (isWhole()) {
      return problem;
    }
    int[] rows = chosen.stream().toArray();
    return new Problem(
        Handles.select(problem.patterns(), rows),
        rows.length,
        problem.kappa(),
        problem.bias(),
        problem.domain());
  }

  /** Spreads multipliers of the chosen rows over all rows. */
  NotSeparable spread(NotSeparable proof) {
    double[] all = new double[problem.count()];
    double[] own = proof.multipliers();
    for (int k = 0, row = chosen.nextSetBit(0); row >= 0; row = chosen.nextSetBit(row + 1)) {
      all[row] = own[k++];
    }
    return new NotSeparable(all);
  }

  /** Each row's stability, but infinite for the chosen ones. */
  double[] others(Separable proof) {
    double[] stabilities = Stabilities.of(problem, proof);
    chosen.stream().forEach(row -> stabilities[row] = Double.POSITIVE_INFINITY);
    return stabilities;
  }

  static double least(double[] stabilities) {
    double least = Double.POSITIVE_INFINITY;
    for (double stability : stabilities) {
      least = stability < least ? stability : least;
    }
    return least;
  }

  /** Chooses the rows with the lowest of these stabilities too. */
  void grow(double[] stabilities) {
    // Growing by a share bounds the rounds, whatever the rows are.
    Ranking lowest =
        new Ranking(stabilities, problem.count(), Math.max(batch, chosen.cardinality() / 4));
    int taken = 0;
    double last = Double.NaN;
    for (int k = 0; k < lowest.rows.length && taken < lowest.active; k++) {
      // Repeats of a row would crowd out the others.
      if (stabilities[lowest.rows[k]] != last) {
        last = stabilities[lowest.rows[k]];
        chosen.set(lowest.rows[k]);
        taken++;
      }
    }
  }
}
