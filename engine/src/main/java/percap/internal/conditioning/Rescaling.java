package percap.internal.conditioning;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import percap.internal.handles.Handles;
import percap.internal.samples.AffinePatterns;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;

/**
 * A caller's problem in the units that suit a search. Patterns of an ensemble are left as they are,
 * and so are those whose weights allow no rescaling.
 *
 * @param problem the problem to search
 * @param cap that of the columns, if margins keep their meaning and the patterns are a caller's
 */
public record Rescaling(Problem original, Problem problem, @Nullable ColumnCap cap)
    implements CoordinateChange {
  /** At kappa = 0 each column and row may have its own scale. */
  public static Rescaling forVerdict(Problem given) {
    return given.kappa() == 0
            && given.domain().allowsRescaling()
            && Handles.open(given.patterns()) instanceof AffinePatterns patterns
        ? new Rescaling(
            given,
            new Problem(
                Handles.wrap(patterns.standardised(given.bias())),
                given.count(),
                0,
                false,
                given.domain()),
            null)
        : forMargin(given);
  }

  public static Rescaling forMargin(Problem given) {
    return given.domain().allowsRescaling()
            && Handles.open(given.patterns()) instanceof AffinePatterns patterns
        ? forMargin(given, ColumnCap.of(patterns.sizes(given.bias())))
        : new Rescaling(given, given, null);
  }

  /** All columns have one scale, but for those above the cap. */
  public static Rescaling forMargin(Problem given, ColumnCap cap) {
    CoordinateChange.require(given.domain().allowsRescaling(), "rescaling", given);
    double unit = cap.unit();
    double[] scales = new double[given.patterns().dimension()];
    Arrays.setAll(scales, j -> unit * cap.reduction(j));
    AffinePatterns moved =
        ((AffinePatterns) Handles.open(given.patterns())).scaled(given.bias(), scales);
    double kappa = Math.min(1e100, given.kappa() * unit);
    return new Rescaling(
        given,
        new Problem(Handles.wrap(moved), given.count(), kappa, given.bias(), given.domain()),
        cap);
  }

  @Override
  public Verdict restore(Verdict verdict) {
    if (problem.equals(original)
        || !(Handles.open(problem.patterns()) instanceof AffinePatterns moved)) {
      return verdict;
    }
    return switch (verdict) {
      case Separable proof -> {
        int inputs = original.patterns().dimension();
        double[] weights = proof.weights();
        double bias = weights.length > inputs ? weights[inputs] : proof.bias();
        for (int j = 0; j < inputs; j++) {
          weights[j] *= moved.scale(j);
          bias -= weights[j] * moved.shift(j);
        }
        yield separable(original, Arrays.copyOf(weights, inputs), bias);
      }
      case NotSeparable proof -> {
        double[] multipliers = proof.multipliers();
        Arrays.setAll(multipliers, i -> multipliers[i] * Math.abs(moved.factor(i)));
        yield notSeparable(multipliers);
      }
      case Undecided _ -> verdict;
    };
  }

  /** Scales weights, which it takes over, by a power of two to a length from 1 to 2. */
  public static Separable separable(Problem problem, double[] weights, double bias) {
    double largest = Arrays.stream(weights).map(Math::abs).max().orElseThrow();
    if (largest == 0) {
      // The bias alone stores one label, but a stability needs weights of some length.
      double longest =
          Handles.open(problem.patterns()).length() * Math.sqrt(problem.patterns().count());
      weights[0] = 1;
      return new Separable(weights, Math.signum(bias) * (1 + 2 * longest));
    }
    double norm =
        largest * Math.sqrt(Arrays.stream(weights).map(w -> Math.pow(w / largest, 2)).sum());
    int exponent = -Math.getExponent(norm);
    Arrays.setAll(weights, j -> Math.scalb(weights[j], exponent));
    return new Separable(weights, Math.scalb(bias, exponent));
  }

  /** Scales multipliers, which it takes over, to sum to 1. */
  public static NotSeparable notSeparable(double[] multipliers) {
    double total = Arrays.stream(multipliers).sum();
    Arrays.setAll(multipliers, i -> multipliers[i] / total);
    return new NotSeparable(multipliers);
  }
}
