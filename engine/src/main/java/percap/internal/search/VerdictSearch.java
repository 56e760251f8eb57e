package percap.internal.search;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import percap.internal.activeset.NearestPoint;
import percap.internal.activeset.NearestPoint.Optimum;
import percap.internal.conditioning.Conflict;
import percap.internal.conditioning.Decorrelation;
import percap.internal.conditioning.Rescaling;
import percap.internal.conditioning.Whitening;
import percap.internal.descent.FirstOrderProofs;
import percap.internal.descent.ThresholdPredictor;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.ProofScreen;
import percap.internal.linear.UncheckedVerdict;
import percap.internal.work.SearchMonitor;
import percap.patterns.Patterns;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/** Decides one problem whole, and accepts only what holds for the values as they were given. */
public final class VerdictSearch {
  /** Iterations of a probe, over those of the scout. */
  private static final int PATIENCE = 8;

  /** A probe gains nothing from being further than this share of the count from the threshold. */
  private static final double FARTHEST = 0.15;

  /** Rows that nearly conflict outweigh the rest by 2 to the power of this, and more each round. */
  private static final int MAGNIFICATION = 22;

  /** A gap shows once the heavy rows span its sides, which takes more rounds in more dimensions. */
  private static final int FEWEST_WHITENINGS = 8;

  private static final int MOST_WHITENINGS = 30;

  /** If whitened weights with this margin do not survive rounding, none will. */
  private static final double CLEAR = 1e-4;

  private VerdictSearch() {}

  static Verdict of(Problem problem, SearchMonitor activity) {
    Rescaling units = Rescaling.forVerdict(problem);
    if (Decorrelation.helps(units.problem())) {
      Verdict found = searchCorrelated(units.problem(), activity);
      Verdict accepted = accept(units, found, problem.count(), activity);
      if (accepted instanceof Separable || accepted instanceof NotSeparable) {
        return accepted;
      }
    }
    Verdict found = search(units.problem(), activity);
    Verdict accepted = accept(units, found, problem.count(), activity);
    if (accepted != null) {
      return accepted;
    }
    if (problem.kappa() > 0) {
      return new Undecided("the verdict in the search's units does not hold in the caller's");
    }
    activity.meetDegeneracy();
    Verdict magnified = magnify(problem, activity);
    if (magnified != null) {
      return magnified;
    }
    String bound =
        units.restore(found) instanceof NotSeparable near
            ? String.format(
                Locale.ROOT, "; no margin exceeds %.1e", ProofChecker.marginBound(near, problem))
            : "";
    return new Undecided(
        "the verdict hangs on the values' last digits, as when only rounding errors make the rows independent"
            + bound);
  }

  /** The search's own verdict in the caller's units, neither confirmed nor checked. */
  public static Verdict unchecked(Rescaling units, SearchMonitor activity) {
    Verdict found = units.restore(search(units.problem(), activity));
    return found instanceof NotSeparable proof ? CapCorrection.of(units, proof, activity) : found;
  }

  /** A verdict on the first patterns of {@code units.problem()}, if it holds for the original's. */
  static @Nullable Verdict accept(
      Rescaling units, Verdict found, int count, SearchMonitor activity) {
    Problem original = units.original().prefix(count);
    Verdict verdict =
        switch (found) {
          case NotSeparable proof when original.kappa() == 0 ->
              Conflict.confirm(units, proof, activity);
          case NotSeparable proof ->
              CapCorrection.of(units, (NotSeparable) units.restore(proof), activity);
          default -> units.restore(found);
        };
    activity.enter(SearchMonitor.Stage.CHECKING);
    return verdict != null && ProofChecker.proves(verdict, original) ? verdict : null;
  }

  /** A verdict in the problem's own units, not yet checked. */
  private static Verdict search(Problem problem, SearchMonitor activity) {
    int count = problem.count();
    PatternOperator constraints = new PatternOperator(problem, activity);
    ThresholdPredictor scout = new ThresholdPredictor(constraints, count);
    boolean far = scout.survey();
    UncheckedVerdict finding = easy(constraints, scout);
    if (finding == null && far) {
      finding = probe(constraints, scout);
    }
    if (finding == null) {
      if (far) {
        scout.sharpen();
      }
      finding = NearestPoint.after(scout, constraints).decide(count);
    }
    return finding.verdict() instanceof NotSeparable proof
        ? new NotSeparable(Arrays.copyOf(proof.multipliers(), count))
        : finding.verdict();
  }

  /** As {@link #search}, but in better coordinates, unless a wide margin shows at once. */
  private static Verdict searchCorrelated(Problem problem, SearchMonitor activity) {
    PatternOperator constraints = new PatternOperator(problem, activity);
    ThresholdPredictor scout = new ThresholdPredictor(constraints, problem.count());
    scout.glance();
    UncheckedVerdict easy = easy(constraints, scout);
    if (easy != null) {
      return easy.verdict();
    }
    Decorrelation decorrelation = new Decorrelation(problem, activity);
    Rescaling units = Rescaling.forVerdict(decorrelation.problem());
    return decorrelation.restore(units.restore(search(units.problem(), activity)));
  }

  private static @Nullable UncheckedVerdict easy(
      PatternOperator constraints, ThresholdPredictor scout) {
    return scout.storesAll()
        ? new ProofScreen(constraints).separable(scout.weights(), constraints.problem.count())
        : null;
  }

  private static @Nullable UncheckedVerdict probe(
      PatternOperator constraints, ThresholdPredictor scout) {
    FirstOrderProofs probes = new FirstOrderProofs(constraints, scout);
    int count = constraints.problem.count();
    int steps = PATIENCE * scout.iterations();
    double distance = Math.min(FARTHEST, Math.abs(scout.excess()));
    return scout.excess() < 0
        ? probes.separate(count, distance, steps)
        : probes.refute(count, distance, steps);
  }

  /**
   * Finishes a thin case. It whitens the columns, and while rows only seem to conflict, whitens
   * again with more weight on those, which stretches the gap between them.
   */
  private static @Nullable Verdict magnify(Problem problem, SearchMonitor activity) {
    double[] weights = new double[problem.count()];
    Arrays.fill(weights, 1);
    int[] ones = IntStream.generate(() -> 1).limit(weights.length).toArray();
    int rounds =
        Math.clamp(
            Math.min(problem.count(), problem.patterns().dimension()) / 2,
            FEWEST_WHITENINGS,
            MOST_WHITENINGS);
    for (int round = 0; round < rounds; round++) {
      Whitening whitening = new Whitening(problem, weights, activity);
      double[][] rows = whitening.rows();
      double[] lengths = Arrays.stream(rows).mapToDouble(VerdictSearch::normalise).toArray();
      Problem whitened = Problem.of(Patterns.of(rows, ones));
      Optimum optimum = MarginSearch.optimum(whitened, activity);
      double[] found = optimum.weights().weights();
      if (Arrays.stream(found).allMatch(Double::isFinite)) {
        Separable proof = whitening.restore(found);
        if (ProofChecker.proves(proof, problem)) {
          return proof;
        }
        if (round > 1 && ProofChecker.lowestStability(optimum.weights(), whitened) > CLEAR) {
          return null;
        }
      }
      double[] multipliers = optimum.multipliers().multipliers();
      Arrays.setAll(multipliers, i -> multipliers[i] * weights[i] / lengths[i]);
      NotSeparable nearest = Rescaling.notSeparable(multipliers);
      NotSeparable conflict = Conflict.confirm(problem, nearest, activity);
      if (conflict != null && ProofChecker.proves(conflict, problem)) {
        return conflict;
      }
      double magnification = Math.scalb(1.0, MAGNIFICATION + Math.min(2 * round, 12));
      Arrays.setAll(weights, i -> weights[i] + magnification * multipliers[i]);
    }
    return null;
  }

  /** Scales a row to the length 1, and returns the divisor. */
  private static double normalise(double[] row) {
    double squares = Arrays.stream(row).map(entry -> entry * entry).sum();
    double length = squares > 0 ? Math.sqrt(squares) : 1;
    Arrays.setAll(row, j -> row[j] / length);
    return length;
  }
}
