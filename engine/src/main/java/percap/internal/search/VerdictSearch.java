package percap.internal.search;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import percap.internal.activeset.NearestPoint;
import percap.internal.activeset.NearestPoint.Optimum;
import percap.internal.conditioning.Conflict;
import percap.internal.conditioning.CoordinateChange;
import percap.internal.conditioning.Decorrelation;
import percap.internal.conditioning.Rescaling;
import percap.internal.conditioning.Whitening;
import percap.internal.descent.FirstOrderProofs;
import percap.internal.descent.ThresholdPredictor;
import percap.internal.linear.PatternOperator;
import percap.internal.linear.ProofScreen;
import percap.internal.linear.UncheckedVerdict;
import percap.internal.work.SearchMonitor;
import percap.proof.Problem;
import percap.proof.ProofChecker;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/** Decides one problem whole, and accepts only what holds for the values as they were given. */
public final class VerdictSearch {
  /** Iterations of a probe, over those of the predictor. */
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

  static Verdict of(Problem problem, SearchMonitor monitor) {
    Rescaling rescaling = Rescaling.forVerdict(problem);
    if (Decorrelation.helps(rescaling.problem())) {
      Verdict found = searchCorrelated(rescaling.problem(), monitor);
      Verdict accepted = accept(rescaling, found, problem.count(), monitor);
      if (accepted instanceof Separable || accepted instanceof NotSeparable) {
        return accepted;
      }
    }
    Verdict found = search(rescaling.problem(), monitor);
    Verdict accepted = accept(rescaling, found, problem.count(), monitor);
    if (accepted != null) {
      return accepted;
    }
    if (problem.kappa() > 0) {
      return new Undecided("the verdict in the search's units does not hold in the caller's");
    }
    monitor.meetDegeneracy();
    Verdict magnified = magnify(problem, monitor);
    if (magnified != null) {
      return magnified;
    }
    String bound =
        rescaling.restore(found) instanceof NotSeparable near
            ? String.format(
                Locale.ROOT, "; no margin exceeds %.1e", ProofChecker.marginBound(near, problem))
            : "";
    return new Undecided(
        "the verdict hangs on the values' last digits, as when only rounding errors make the rows independent"
            + bound);
  }

  /** The search's own verdict in the caller's units, neither confirmed nor checked. */
  public static Verdict unchecked(Rescaling rescaling, SearchMonitor monitor) {
    Verdict found = rescaling.restore(search(rescaling.problem(), monitor));
    return found instanceof NotSeparable proof
        ? CapCorrection.of(rescaling, proof, monitor)
        : found;
  }

  /**
   * A verdict on the first patterns of {@code rescaling.problem()}, if it holds for the original's.
   */
  static @Nullable Verdict accept(
      Rescaling rescaling, Verdict found, int count, SearchMonitor monitor) {
    Problem original = rescaling.original().prefix(count);
    Verdict verdict =
        switch (found) {
          case NotSeparable proof when original.kappa() == 0 ->
              Conflict.confirm(rescaling, proof, monitor);
          case NotSeparable proof ->
              CapCorrection.of(rescaling, (NotSeparable) rescaling.restore(proof), monitor);
          default -> rescaling.restore(found);
        };
    monitor.enter(SearchMonitor.Stage.CHECKING);
    return verdict != null && ProofChecker.proves(verdict, original) ? verdict : null;
  }

  /** A verdict in the problem's own units, not yet checked. */
  private static Verdict search(Problem problem, SearchMonitor monitor) {
    int count = problem.count();
    PatternOperator constraints = new PatternOperator(problem, monitor);
    ThresholdPredictor predictor = new ThresholdPredictor(constraints, count);
    boolean far = predictor.survey();
    UncheckedVerdict finding = easy(constraints, predictor);
    if (finding == null && far) {
      finding = probe(constraints, predictor);
    }
    if (finding == null) {
      if (far) {
        predictor.sharpen();
      }
      finding = NearestPoint.after(predictor.ranking(count), constraints).decide(count);
    }
    return finding.verdict() instanceof NotSeparable proof
        ? new NotSeparable(Arrays.copyOf(proof.multipliers(), count))
        : finding.verdict();
  }

  /** As {@link #search}, but in better coordinates, unless a wide margin shows at once. */
  private static Verdict searchCorrelated(Problem problem, SearchMonitor monitor) {
    PatternOperator constraints = new PatternOperator(problem, monitor);
    ThresholdPredictor predictor = new ThresholdPredictor(constraints, problem.count());
    predictor.glance();
    UncheckedVerdict easy = easy(constraints, predictor);
    if (easy != null) {
      return easy.verdict();
    }
    CoordinateChange change = new Decorrelation(problem, monitor).rescaled();
    return change.restore(search(change.problem(), monitor));
  }

  private static @Nullable UncheckedVerdict easy(
      PatternOperator constraints, ThresholdPredictor predictor) {
    return predictor.storesAll()
        ? new ProofScreen(constraints).separable(predictor.weights(), constraints.problem.count())
        : null;
  }

  private static @Nullable UncheckedVerdict probe(
      PatternOperator constraints, ThresholdPredictor predictor) {
    FirstOrderProofs probes = new FirstOrderProofs(constraints, predictor);
    int count = constraints.problem.count();
    int steps = PATIENCE * predictor.iterations();
    double distance = Math.min(FARTHEST, Math.abs(predictor.excess()));
    return predictor.excess() < 0
        ? probes.separate(count, distance, steps)
        : probes.refute(count, distance, steps);
  }

  /**
   * Finishes a thin case. It whitens the columns, and while rows only seem to conflict, whitens
   * again with more weight on those, which stretches the gap between them.
   */
  private static @Nullable Verdict magnify(Problem problem, SearchMonitor monitor) {
    double[] weights = new double[problem.count()];
    Arrays.fill(weights, 1);
    int rounds =
        Math.clamp(
            Math.min(problem.count(), problem.patterns().dimension()) / 2,
            FEWEST_WHITENINGS,
            MOST_WHITENINGS);
    for (int round = 0; round < rounds; round++) {
      CoordinateChange whitening = new Whitening(problem, weights, monitor);
      Problem whitened = whitening.problem();
      Optimum optimum = MarginSearch.optimum(whitened, monitor);
      if (Arrays.stream(optimum.weights().weights()).allMatch(Double::isFinite)) {
        Verdict proof = whitening.restore(optimum.weights());
        if (ProofChecker.proves(proof, problem)) {
          return proof;
        }
        if (round > 1 && ProofChecker.lowestStability(optimum.weights(), whitened) > CLEAR) {
          return null;
        }
      }
      NotSeparable nearest = (NotSeparable) whitening.restore(optimum.multipliers());
      NotSeparable conflict = Conflict.confirm(problem, nearest, monitor);
      if (conflict != null && ProofChecker.proves(conflict, problem)) {
        return conflict;
      }
      double[] multipliers = nearest.multipliers();
      double magnification = Math.scalb(1.0, MAGNIFICATION + Math.min(2 * round, 12));
      Arrays.setAll(weights, i -> weights[i] + magnification * multipliers[i]);
    }
    return null;
  }
}
