package percap.internal.conditioning;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import percap.internal.kernel.Kernels;
import percap.internal.linear.BlockCholesky;
import percap.internal.linear.PatternOperator;
import percap.internal.packing.PackedRows;
import percap.internal.work.HeapGuard;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.Separable;

/**
 * A problem at kappa = 0 in coordinates where its columns are orthogonal, by Cholesky in doubles.
 * Correlated columns, as of recordings and network layers, cost the predictor and the probes most
 * of their speed. Unlike {@link Whitening} it loses the last digits, so it only serves the search.
 */
public final class Decorrelation implements CoordinateChange {
  /** With fewer inputs, pivots are quick whatever the columns are. */
  private static final int FEWEST_INPUTS = 200;

  private static final int PAIRS = 64;

  /** Squared cosines between patterns count as large from this multiple of independent ones'. */
  private static final double CORRELATED = 4;

  /** Above the rounding error of X' X, as a share of its trace. */
  private static final double RIDGE = 1e-13;

  /** Makes the second factor keep columns down to 3e-5 of the typical length. */
  private static final double LENIENCE = 0.1;

  private final Problem original;
  private final int columns;
  private final List<BlockCholesky> factors = new ArrayList<>();

  /** Sixteen patterns each, in the latest coordinates. */
  private List<BlockCholesky.Panel> solved = List.of();

  /** Whether the patterns are many and correlated, and there is memory for copies of them. */
  public static boolean helps(Problem problem) {
    return problem.patterns().dimension() >= FEWEST_INPUTS && helpsIfSlow(problem);
  }

  /** The same at any size, for a search that has proved slow. */
  public static boolean helpsIfSlow(Problem problem) {
    int count = problem.count();
    int inputs = problem.patterns().dimension();
    if (!problem.domain().allowsRotation() || problem.kappa() > 0 || count <= inputs) {
      return false;
    }
    Random random = new Random(count);
    double[] one = Kernels.doubles(inputs);
    double[] other = Kernels.doubles(inputs);
    double squaredCosines = 0;
    for (int pair = 0; pair < PAIRS; pair++) {
      int first = random.nextInt(count);
      problem.patterns().row(first, one);
      problem.patterns().row((first + random.nextInt(1, count)) % count, other);
      double squares = DOUBLES.dot(one, one, inputs) * DOUBLES.dot(other, other, inputs);
      squaredCosines += squares > 0 ? Math.pow(DOUBLES.dot(one, other, inputs), 2) / squares : 0;
    }
    return squaredCosines > CORRELATED * PAIRS / inputs
        && HeapGuard.has(
            4 * ColumnPanels.bytes(count, inputs) + PackedRows.mostBytes(count, inputs));
  }

  public Decorrelation(Problem original, SearchMonitor monitor) {
    CoordinateChange.require(original.domain().allowsRotation(), "decorrelation", original);
    this.original = original;
    int count = original.count();
    columns = original.patterns().dimension() + (original.bias() ? 1 : 0);
    ColumnPanels given =
        new ColumnPanels(count, columns, (i, out) -> PatternOperator.row(original, i, out));
    add(given.factor(RIDGE * given.squares(), 0, monitor));
    // Directions as thin as the ridge are still short: a second factor stretches or drops them.
    double squares =
        solved.stream().mapToDouble(p -> DOUBLES.dot(p.entries, p.entries, p.entries.length)).sum();
    if (squares < columns - 0.5) {
      monitor.meetDegeneracy();
      add(new ColumnPanels(count, columns, this::row).factor(0, LENIENCE, monitor));
    }
  }

  /** The problem to search. It has no bias, and its patterns are folded. */
  @Override
  public Problem problem() {
    int[] ones = IntStream.generate(() -> 1).limit(original.count()).toArray();
    Patterns patterns = Samples.of(ones.length, columns, this::row).labelled(ones);
    return Problem.of(patterns).withDomain(original.domain());
  }

  @Override
  public Verdict restore(Verdict verdict) {
    if (!(verdict instanceof Separable proof)) {
      return verdict;
    }
    double[] weights = Arrays.copyOf(proof.weights(), Kernels.padded(columns));
    factors.reversed().forEach(factor -> factor.solveBackward(weights));
    int inputs = original.patterns().dimension();
    return new Separable(Arrays.copyOf(weights, inputs), original.bias() ? weights[inputs] : 0);
  }

  private void add(BlockCholesky factor) {
    factors.add(factor);
    solved = factor.overlapColumns(IntStream.range(columns, columns + original.count()).toArray());
  }

  private void row(int pattern, double[] out) {
    double[] panel = solved.get(pattern / PAD).entries;
    for (int j = 0; j < columns; j++) {
      out[j] = panel[PAD * j + pattern % PAD];
    }
  }
}
