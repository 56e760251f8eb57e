package percap.cli.capacity;

import java.util.ArrayList;
import java.util.List;
import percap.capacity.CurvePoint;
import percap.capacity.Estimate;
import percap.capacity.Evidence;
import percap.cli.options.Sweep;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.cli.plot.SweepPlot;

/** Draws the curves against the load that estimates were read from. */
public final class CurvePlot {
  private static final int MOST_MARKS = 40;

  private CurvePlot() {}

  public static Figure of(String title, Sweep sweep, List<Estimate> estimates) {
    List<Series> series = new ArrayList<>();
    for (int k = 0; k < estimates.size(); k++) {
      series.addAll(
          series(estimates.get(k), SweepPlot.label(sweep.points().get(k), sweep.varied()), k));
    }
    Estimate first = estimates.getFirst();
    String yLabel =
        switch (first.evidence()) {
          case Evidence.Thresholds _ -> "P(separable)";
          case Evidence.Scan _ -> "share learned";
          case Evidence.LearningTimes _ -> "1 / √(median updates)";
        };
    String xLabel = "load α (" + first.unit() + " per input)";
    return new Figure(title, xLabel, yLabel, series);
  }

  private static List<Series> series(Estimate estimate, String name, int colour) {
    double dimension = estimate.experiment().dimension();
    List<CurvePoint> curve = estimate.curve();
    List<Point> marks = new ArrayList<>();
    List<Point> line = new ArrayList<>();
    for (int k = 0; k < curve.size(); k++) {
      CurvePoint point = curve.get(k);
      line.add(new Point(point.count() / dimension, point.exact(), 0));
      if (k % Math.ceilDiv(curve.size(), MOST_MARKS) == 0) {
        marks.add(new Point(point.count() / dimension, point.value(), point.stderr()));
      }
    }
    Series measured = new Series(name.isEmpty() ? "measured" : name, Style.MARKS, colour, marks);
    if (estimate.evidence() instanceof Evidence.LearningTimes fit && !marks.isEmpty()) {
      double from = marks.getFirst().x();
      // A fitted line goes through the mean of its points.
      double slope = fit.slope() * dimension;
      double root =
          marks.stream().mapToDouble(it -> it.x() - it.y() / slope).average().orElseThrow();
      double to = Math.min(root, estimate.alpha());
      List<Point> ends =
          List.of(new Point(from, slope * (from - root), 0), new Point(to, slope * (to - root), 0));
      return List.of(measured, new Series(name.isEmpty() ? "fit" : "", Style.DASHES, colour, ends));
    }
    return List.of(
        measured, new Series(name.isEmpty() ? "law at finite N" : "", Style.LINE, colour, line));
  }
}
