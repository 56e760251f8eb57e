package percap.cli.plot;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;

/** Draws a figure with XChart, in a style for print. */
final class Painter {
  static final int WIDTH = 1000;
  static final int HEIGHT = 650;

  /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
  private static final int[] COLOURS = {
    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000
  };

  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.TRIANGLE_DOWN);

  private static final int MOST_IN_LEGEND = 20;

  private Painter() {}

  static void paint(Figure figure, Graphics2D graphics) {
    chart(figure, WIDTH, HEIGHT, 18).paint(graphics, WIDTH, HEIGHT);
    if (figure.inset() != null) {
      int width = WIDTH * 44 / 100;
      int height = HEIGHT * 44 / 100;
      graphics.translate(WIDTH * 0.11, HEIGHT * 0.1);
      XYChart inset = chart(figure.inset(), width, height, 13);
      inset.getStyler().setLegendVisible(false);
      inset.paint(graphics, width, height);
    }
  }

  private static XYChart chart(Figure figure, int width, int height, int fontSize) {
    XYChart chart = new XYChart(width, height);
    chart.setTitle(figure.title());
    chart.setXAxisTitle(figure.xLabel());
    chart.setYAxisTitle(figure.yLabel());
    style(chart.getStyler(), fontSize);
    int titleSize = Math.min(fontSize, 14 * width / 10 / Math.max(1, figure.title().length()));
    chart.getStyler().setChartTitleFont(new Font(Font.SANS_SERIF, Font.PLAIN, titleSize));
    long named = figure.series().stream().filter(series -> !series.name().isEmpty()).count();
    chart.getStyler().setLegendVisible(named > 0 && named <= MOST_IN_LEGEND);
    // Lines first, so that marks lie over them.
    for (boolean marks : new boolean[] {false, true}) {
      for (int k = 0; k < figure.series().size(); k++) {
        Series series = figure.series().get(k);
        if (!series.points().isEmpty() && marks == (series.style() == Style.MARKS)) {
          add(chart, "series " + k, series);
        }
      }
    }
    return chart;
  }

  private static void add(XYChart chart, String key, Series series) {
    List<Point> points = new ArrayList<>(series.points());
    if (series.style() != Style.MARKS && points.size() > 1) {
      // Where points are evenly spaced XChart puts its ticks on them, not on round numbers.
      Point first = points.get(0);
      Point second = points.get(1);
      points.add(
          1, new Point((2 * first.x() + second.x()) / 3, (2 * first.y() + second.y()) / 3, 0));
    }
    double[] x = points.stream().mapToDouble(Point::x).toArray();
    double[] y = points.stream().mapToDouble(Point::y).toArray();
    double[] errors =
        points.stream()
            .mapToDouble(point -> Double.isFinite(point.error()) ? point.error() : 0)
            .toArray();
    boolean marks = series.style() == Style.MARKS;
    XYSeries drawn = marks ? chart.addSeries(key, x, y, errors) : chart.addSeries(key, x, y);
    Color colour = new Color(COLOURS[series.colour() % COLOURS.length]);
    drawn.setLabel(series.name().isEmpty() ? key : series.name());
    drawn.setShowInLegend(!series.name().isEmpty());
    drawn.setLineColor(colour);
    drawn.setMarkerColor(colour);
    drawn.setMarker(marks ? MARKERS.get(series.colour() % MARKERS.size()) : SeriesMarkers.NONE);
    drawn.setLineStyle(
        switch (series.style()) {
          case MARKS -> SeriesLines.NONE;
          case LINE -> new BasicStroke(1.6f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
          case DASHES ->
              new BasicStroke(
                  1.4f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {7, 5}, 0);
        });
  }

  private static void style(XYStyler styler, int fontSize) {
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, fontSize);
    styler.setChartBackgroundColor(Color.WHITE);
    styler.setChartTitleBoxVisible(false);
    styler.setChartPadding(fontSize * 2 / 3);
    styler.setPlotGridLinesVisible(false);
    styler.setPlotBorderColor(Color.BLACK);
    styler.setPlotMargin(0);
    styler.setYAxisLabelAlignment(AxesChartStyler.TextAlignment.Right);
    styler.setAxisTicksLineVisible(false);
    styler.setAxisTitleFont(font);
    styler.setAxisTickLabelsFont(font.deriveFont(fontSize - 2f));
    styler.setXAxisTickMarkSpacingHint(5 * fontSize);
    styler.setYAxisTickMarkSpacingHint(3 * fontSize);
    styler.setXAxisTickLabelsFormattingFunction(Painter::tick);
    styler.setYAxisTickLabelsFormattingFunction(Painter::tick);
    styler.setLegendFont(font.deriveFont(fontSize - 2f));
    styler.setLegendPosition(Styler.LegendPosition.OutsideE);
    styler.setLegendBorderColor(Color.WHITE);
    styler.setMarkerSize(fontSize / 2 - 1);
    styler.setErrorBarsColorSeriesColor(true);
  }

  private static String tick(double value) {
    return Math.abs(value) < 1e-12
        ? "0"
        : BigDecimal.valueOf(value).round(new MathContext(7)).stripTrailingZeros().toPlainString();
  }
}
