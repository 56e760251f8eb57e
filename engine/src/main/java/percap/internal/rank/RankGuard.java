package percap.internal.rank;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import percap.internal.handles.Handles;
import percap.internal.linear.Stabilities;
import percap.internal.rounding.Tolerances;
import percap.internal.samples.AffinePatterns;
import percap.internal.samples.SampleMatrix;
import percap.internal.search.MarginBounds;
import percap.internal.search.PrefixSearch;
import percap.internal.search.ProvedBracket;
import percap.internal.search.RowGeneration;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * Keeps an answer about a caller's samples from resting on their rounding errors.
 *
 * <p>Finding the rank can cost more than the answer, so the stored values are searched first. The
 * rank is found only if a small block has a low one, if the search is slow or meets nearly
 * dependent columns, or if its weights have a margin as thin as the rounding. If directions are
 * then left out, the question is asked again of the coordinates along the others.
 */
public final class RankGuard {
  /** The time that the first look at the rank may take, for each entry. */
  private static final double SCREEN_NANOS = 0.1;

  /** Before a threshold, which takes longer, the first look may take this share of a whole one. */
  private static final double THRESHOLD_SHARE = 0.1;

  /** A search may take so many times as long as a whole look at the rank, before that is taken. */
  private static final double PATIENCE = 10;

  private final Problem problem;
  private final AffinePatterns patterns;
  private final SampleMatrix samples;
  private final SearchMonitor monitor;
  private double screenNanos;
  private boolean settled;
  private BooleanSupplier endsAtLowRank = () -> true;

  /** The verdict at kappa = 0 without the directions that are left out, once it has been needed. */
  private @Nullable Verdict reduced;

  /** Ends a search of the stored values, since directions are to be left out. */
  private static final class LowRank extends RuntimeException {
    private static final long serialVersionUID = 1;

    LowRank() {
      super(null, null, false, false);
    }
  }

  private RankGuard(Problem problem, AffinePatterns patterns, SearchMonitor monitor) {
    this.problem = problem;
    this.patterns = patterns;
    this.monitor = monitor;
    samples = patterns.samples();
    screenNanos = SCREEN_NANOS * samples.count() * samples.dimension();
  }

  /** Decides a problem of spherical weights. */
  public static Verdict decide(Problem problem, SearchMonitor monitor) {
    return of(problem, monitor)
        .map(guard -> guard.decide())
        .orElseGet(() -> RowGeneration.decide(problem, monitor));
  }

  /** Finds the largest margin of spherical weights. The problem's kappa plays no part. */
  public static MarginBounds maximiseMargin(Problem given, SearchMonitor monitor) {
    Problem problem = given.withKappa(0);
    return of(problem, monitor)
        .map(guard -> guard.maximiseMargin())
        .orElseGet(() -> RowGeneration.maximiseMargin(problem, monitor));
  }

  /** Finds the threshold of a problem of spherical weights. */
  public static ProvedBracket threshold(Problem problem, SearchMonitor monitor) {
    return of(problem, monitor)
        .map(guard -> guard.threshold())
        .orElseGet(() -> PrefixSearch.of(problem, monitor).threshold());
  }

  /** Empty for patterns that have no rounding, or that are taken literally. */
  private static Optional<RankGuard> of(Problem problem, SearchMonitor monitor) {
    return Handles.open(problem.patterns()) instanceof AffinePatterns patterns
            && !patterns.samples().areLiteral()
            && !patterns.samples().tolerances().areExact()
        ? Optional.of(new RankGuard(problem, patterns, monitor))
        : Optional.empty();
  }

  private Verdict decide() {
    Verdict literal = literally(() -> RowGeneration.decide(problem, monitor), verdict -> verdict);
    if (literal != null) {
      return literal;
    }
    Verdict kept = reducedVerdict();
    if (kept instanceof Undecided || problem.kappa() == 0 || ProofChecker.proves(kept, problem)) {
      return kept;
    }
    // Coordinates keep no distances. Rounding moves a margin by no more than its own size, though.
    literal = RowGeneration.decide(problem, monitor);
    return literal instanceof Separable proof && !isClear(proof, problem.count())
        ? new Undecided(ReducedSearch.WITHIN_ROUNDING)
        : literal;
  }

  private MarginBounds maximiseMargin() {
    // Coordinates keep no distances, so the stored values give the margin if there is one.
    endsAtLowRank = () -> !(reducedVerdict() instanceof Separable);
    MarginBounds literal =
        literally(() -> RowGeneration.maximiseMargin(problem, monitor), MarginBounds::verdict);
    if (literal == null) {
      return MarginBounds.without(reducedVerdict(), problem);
    }
    if (!(reduced instanceof Separable proof)) {
      return literal;
    }
    return literal.verdict() instanceof Separable best && isClear(best, problem.count())
        ? literal
        : new MarginBounds(
            proof,
            ProofChecker.lowestStability(proof, problem),
            literal.bound(),
            literal.support());
  }

  private ProvedBracket threshold() {
    if (problem.count() > 1.5 * samples.dimension()) {
      screenNanos = Math.max(screenNanos, THRESHOLD_SHARE * RankScreen.nanos(samples));
    }
    ProvedBracket literal =
        literally(
            () -> PrefixSearch.of(problem, monitor).threshold(),
            found -> found.lowProof().orElse(null),
            ProvedBracket::low);
    if (literal != null) {
      return literal;
    }
    ProvedBracket kept = new ReducedSearch(problem, patterns, monitor).threshold();
    return problem.kappa() == 0 ? kept : withMargin(kept);
  }

  /** The threshold at the problem's kappa, which is no higher than {@code kept}, at kappa = 0. */
  private ProvedBracket withMargin(ProvedBracket kept) {
    // Beside a tiny kappa, a conflict that was a tie at kappa = 0 may prove nothing.
    boolean refutes =
        kept.highProof().stream()
            .allMatch(it -> ProofChecker.proves(it, problem.prefix(kept.high().orElseThrow())));
    int count = refutes ? kept.low() : problem.count();
    if (count == 0) {
      return kept;
    }
    ProvedBracket found = PrefixSearch.of(problem.prefix(count), monitor).threshold();
    ProvedBracket upper = found.high().isPresent() || !refutes ? found : kept;
    boolean clear = found.lowProof().stream().allMatch(proof -> isClear(proof, found.low()));
    return new ProvedBracket(
        clear ? found.low() : 0,
        upper.high(),
        !clear || found.undecided() || upper.undecided(),
        kept.iterations() + found.iterations(),
        found.lowProof().filter(_ -> clear),
        upper.highProof());
  }

  private <R> @Nullable R literally(Supplier<R> search, Function<R, @Nullable Verdict> verdict) {
    return literally(search, verdict, _ -> problem.count());
  }

  /**
   * The answer for the stored values, or null if directions are to be left out.
   *
   * @param verdict the answer's weights, or why there are none
   * @param stored how many patterns those weights store
   */
  private <R> @Nullable R literally(
      Supplier<R> search, Function<R, @Nullable Verdict> verdict, Function<R, Integer> stored) {
    try {
      screen();
      R answer = monitor.watching(this::settle, PATIENCE * RankScreen.nanos(samples), search);
      Verdict found = verdict.apply(answer);
      if (!settled
          && (found instanceof Undecided
              || (found instanceof Separable proof && !isClear(proof, stored.apply(answer))))) {
        settle();
      }
      return answer;
    } catch (LowRank _) {
      return null;
    }
  }

  private void screen() {
    if (samples.knownRowSpace(problem.bias()) == null) {
      RankScreen screen = RankScreen.within(screenNanos, samples, problem.bias(), monitor);
      settled = screen.isFull();
      if (!screen.isLow()) {
        return;
      }
      RankSearch.rowSpace(samples, problem.bias(), monitor);
    }
    settle();
  }

  /** Finds the rank, and ends the search if it leaves directions out. */
  private void settle() {
    if (!settled) {
      settled = true;
      if (RankSearch.of(samples, problem.bias(), monitor).leavesOut()
          && endsAtLowRank.getAsBoolean()) {
        throw new LowRank();
      }
    }
  }

  /** Whether the fields of the first so many patterns are larger than rounding could make them. */
  private boolean isClear(Separable proof, int count) {
    Tolerances tolerances = samples.tolerances();
    double[] weights = proof.weights();
    double squares = 0;
    double noise = 0;
    for (int j = 0; j < weights.length; j++) {
      squares += weights[j] * weights[j];
      noise += Math.pow(weights[j] * tolerances.column(j), 2);
    }
    // Weights can line up with the errors of a single row.
    double alignment = 2 + Math.sqrt(weights.length);
    double needed = alignment * Math.sqrt(noise / squares);
    double[] stabilities = Stabilities.of(problem.prefix(count), proof);
    for (int i = 0; i < count; i++) {
      if (!(stabilities[i] > needed * tolerances.row(i))) {
        return WorstCase.spares(proof, problem.prefix(count));
      }
    }
    return true;
  }

  private Verdict reducedVerdict() {
    if (reduced == null) {
      reduced = new ReducedSearch(problem, patterns, monitor).decide(problem.count());
    }
    return reduced;
  }
}
