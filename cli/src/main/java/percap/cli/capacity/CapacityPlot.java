package percap.cli.capacity;

import java.util.List;
import percap.capacity.Estimate;
import percap.cli.options.Sweep;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;
import percap.ensemble.Arguments;
import percap.ensemble.Weights;
import percap.internal.options.Catalogue;
import percap.internal.options.Options;
import percap.internal.weights.WeightKind;
import percap.theory.Prediction;

/** Draws measured capacities over the theory's lines, along one option of a sweep. */
public record CapacityPlot(SweepPlot plot) {
  public CapacityPlot(Sweep sweep, String axis) {
    this(new SweepPlot(sweep, axis));
  }

  /** Across the range that was swept. */
  Figure of(List<Estimate> estimates) {
    return of(estimates, plot.range().getMin(), plot.range().getMax(), List.of());
  }

  /** With lines from {@code from} to {@code to}, for the theory without {@code omitted}. */
  public Figure of(List<Estimate> estimates, double from, double to, List<String> omitted) {
    Estimate first = estimates.getFirst();
    boolean slow =
        first.experiment().weights() != Weights.SPHERICAL
            || first.theory().filter(known -> known.stderr() > 0).isPresent();
    List<Series> series =
        plot.overTheory(
            k -> mark(used(k, estimates.get(k)), estimates.get(k)),
            new SweepPlot.Theory(
                "theory", Style.LINE, from, to, slow, point -> capacity(point.without(omitted))));
    return new Figure("", SweepPlot.symbol(plot.axis()), label(first), series);
  }

  public static String label(Estimate estimate) {
    return (estimate.isLowerBound() ? "lower bound on the " : "")
        + SweepPlot.capacityLabel(estimate.unit().toString());
  }

  /** A single instance has its bracket in place of an error. */
  public static Point mark(double x, Estimate estimate) {
    double halfBracket = (estimate.capacity().high() - estimate.capacity().low()) / 2;
    boolean bracketed = estimate.instances() == 1 && Double.isFinite(halfBracket);
    return new Point(x, estimate.alpha(), bracketed ? halfBracket : estimate.stderr());
  }

  /** The axis's value after any rounding. */
  private double used(int index, Estimate estimate) {
    return estimate.experiment().describe().get(plot.axis()) instanceof Number value
        ? value.doubleValue()
        : plot.sweep().points().get(index).number(plot.axis());
  }

  /** The capacity for N -> infinity, continued through its jumps; NaN where it is not defined. */
  private static double capacity(Arguments point) {
    return WeightKind.of(Options.WEIGHTS.read(point))
        .capacity(Catalogue.read(point), Options.KAPPA.read(point))
        .map(Prediction::limit)
        .orElse(Double.NaN);
  }
}
