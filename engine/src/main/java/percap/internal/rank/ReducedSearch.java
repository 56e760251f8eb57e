package percap.internal.rank;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.conditioning.ColumnCap;
import percap.internal.conditioning.Rescaling;
import percap.internal.handles.Handles;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.Stabilities;
import percap.internal.packing.PackedRows;
import percap.internal.rounding.RowSpace;
import percap.internal.samples.AffinePatterns;
import percap.internal.samples.SampleMatrix;
import percap.internal.search.PrefixSearch;
import percap.internal.search.ProvedBracket;
import percap.internal.search.RowGeneration;
import percap.internal.search.VerdictSearch;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Answers at kappa = 0 for samples of low rank, from their coordinates along the directions that
 * are kept. Every verdict is checked on the stored values.
 *
 * <p>The coordinates have rounding errors too, each of about the size 1. Those part classes that
 * only touch, as in an exclusive or among the rows of a factorial design. So weights with a margin
 * of that size count only if no such tie is found.
 */
final class ReducedSearch implements PrefixSearch.Judge {
  static final String WITHIN_ROUNDING =
      "the margin is as thin as the values' rounding, in directions that only rounding makes; a rank tolerance of 0 takes the values literally";

  /** No format's errors have a larger standard deviation, as a share of their allowance. */
  private static final double ERROR = 0.7;

  /** The bias's column is so many times as long as a row, so its weight adds little to |w|. */
  private static final double BIAS_LENGTH = 4;

  private static final int MOST_MARGINS = 4;

  /** A search resolves errors of the size 1 beside coordinates of up to this size. */
  private static final double FINEST = 1e7;

  private final Problem stored;
  private final Problem reduced;
  private final RowSpace space;
  private final SearchMonitor monitor;

  /** The size of each row's errors. */
  private final double[] errors;

  /** The longest that a row's errors can be, along all of the directions. */
  private final double noise;

  /** Ends a search that has turned slow, with a tie that was found another way. */
  private static final class Settled extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Verdict verdict;

    Settled(Verdict verdict) {
      super(null, null, false, false);
      this.verdict = verdict;
    }
  }

  ReducedSearch(Problem problem, AffinePatterns patterns, SearchMonitor monitor) {
    this.monitor = monitor;
    stored = problem.withKappa(0);
    space = RankSearch.rowSpace(patterns.samples(), problem.bias(), monitor);
    reduced =
        new Problem(
            Handles.wrap(patterns.relabel(SampleMatrix.literal(space.coordinates()))),
            problem.count(),
            0,
            problem.bias(),
            problem.domain());
    errors = IntStream.range(0, problem.count()).mapToDouble(space::rowError).toArray();
    noise = ERROR * (Math.sqrt(space.size()) + 2);
  }

  ProvedBracket threshold() {
    return PrefixSearch.of(reduced, this, monitor).threshold();
  }

  @Override
  public Verdict decide(int count) {
    Runnable tryTie =
        () -> {
          if (beyondRounding(count) instanceof NotSeparable tie) {
            throw new Settled(tie);
          }
        };
    Verdict found;
    try {
      found =
          monitor.watching(
              tryTie,
              Double.POSITIVE_INFINITY,
              () -> RowGeneration.decide(reduced.prefix(count), monitor));
    } catch (Settled settled) {
      return unlessSurelySeparable(settled.verdict, count);
    }
    return review(found, count);
  }

  @Override
  public Verdict review(Verdict found, int count) {
    boolean doubtful =
        found instanceof Undecided || (found instanceof Separable proof && !isClear(proof, count));
    Verdict verdict = doubtful ? beyondRounding(count) : checked(found, count);
    if (verdict != null) {
      return unlessSurelySeparable(verdict, count);
    }
    // Taking coordinates rounds too, which can part classes that touch exactly.
    return switch (RowGeneration.decide(stored.prefix(count), monitor)) {
      case NotSeparable proof -> proof;
      case Separable proof when WorstCase.spares(proof, stored.prefix(count)) -> proof;
      default -> new Undecided(WITHIN_ROUNDING);
    };
  }

  /** A conflict gives way to weights that no change within the values' rounding can upset. */
  private Verdict unlessSurelySeparable(Verdict verdict, int count) {
    Problem problem = stored.prefix(count);
    if (!(verdict instanceof NotSeparable conflict) || WorstCase.explains(conflict, problem)) {
      return verdict;
    }
    Separable sure = WorstCase.sureWeights(problem, monitor);
    return sure == null ? verdict : sure;
  }

  /** The margin that errors can give the fewest rows that tie, which are two. */
  private double widestTie() {
    return noise * Math.sqrt(0.5);
  }

  private boolean isClear(Separable proof, int count) {
    double[] stabilities = Stabilities.of(reduced.prefix(count), proof);
    return IntStream.range(0, count).allMatch(i -> stabilities[i] > widestTie() * errors[i]);
  }

  /**
   * Decides with a margin as large as the errors. They average out over the rows of a conflict, so
   * one among many rows lowers that margin for the next try. Null if neither proof is found.
   */
  private @Nullable Verdict beyondRounding(int count) {
    int size = reduced.patterns().dimension();
    double biasScale = BIAS_LENGTH * Handles.open(reduced.patterns()).length();
    PackedRows coordinates = space.coordinates();
    Samples evened =
        Samples.of(
            count,
            size + (stored.bias() ? 1 : 0),
            (i, out) -> {
              coordinates.row(i, out);
              for (int j = 0; j < size + (stored.bias() ? 1 : 0); j++) {
                out[j] = (j < size ? out[j] : biasScale) / errors[i];
              }
            });
    Problem even =
        Problem.of(
            evened.labelled(IntStream.range(0, count).map(stored.patterns()::label).toArray()));
    // The errors of float64 lie below what a search resolves, and there any conflict is a tie.
    if (widestTie() < ProofChecker.TOLERANCE * Handles.open(even.patterns()).length()
        && VerdictSearch.unchecked(Rescaling.forVerdict(even), monitor)
            instanceof NotSeparable conflict
        && checked(forStoredRows(conflict.multipliers()), count) instanceof NotSeparable tie) {
      return tie;
    }
    ColumnCap cap =
        ColumnCap.of(((AffinePatterns) Handles.open(even.patterns())).sizes(false)).atMost(FINEST);
    double margin = widestTie();
    for (int tries = 0; tries < MOST_MARGINS; tries++) {
      Verdict found =
          VerdictSearch.unchecked(Rescaling.forMargin(even.withKappa(margin), cap), monitor);
      if (found instanceof Separable proof) {
        double[] weights = proof.weights();
        double bias = stored.bias() ? weights[size] * biasScale : 0;
        return checked(new Separable(Arrays.copyOf(weights, size), bias), count);
      }
      if (!(found instanceof NotSeparable conflict)) {
        return null;
      }
      double[] multipliers = conflict.multipliers();
      double[] merged = new double[count];
      IntStream.range(0, count).forEach(i -> merged[space.firstEqual(i)] += multipliers[i]);
      margin = noise * Math.sqrt(Arrays.stream(merged).map(l -> l * l).sum());
      if (ProofChecker.marginBound(conflict, even) <= margin) {
        return checked(forStoredRows(multipliers), count);
      }
    }
    return null;
  }

  private NotSeparable forStoredRows(double[] multipliers) {
    double[] totals = new double[2];
    for (int i = 0; i < multipliers.length; i++) {
      multipliers[i] /= errors[i];
      totals[PatternOperator.side(stored, i)] += multipliers[i];
    }
    Arrays.setAll(multipliers, i -> multipliers[i] / totals[PatternOperator.side(stored, i)]);
    return Rescaling.notSeparable(multipliers);
  }

  /** A verdict on the first coordinates as one on the stored values, if it holds for them. */
  private @Nullable Verdict checked(Verdict verdict, int count) {
    Problem problem = stored.prefix(count);
    Verdict restored = verdict;
    if (verdict instanceof Separable proof) {
      double[] weights = space.weights(proof.weights());
      double bias = proof.bias();
      for (int j = 0; j < weights.length; j++) {
        bias -= weights[j] * space.origin(j);
      }
      restored = Rescaling.separable(problem, weights, bias);
    }
    return ProofChecker.proves(restored, problem) ? restored : null;
  }
}
