package percap.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import percap.capacity.Estimate;
import percap.capacity.Extrapolation;
import percap.cli.plot.Figure;
import percap.cli.plot.Series;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Catalogue;
import percap.ensemble.Parameter;
import percap.theory.Prediction;

/**
 * Draws a sweep: one of its options is the axis, and each combination of the others is a series.
 *
 * @param axis the option along the x axis
 */
record SweepPlot(Sweep sweep, String axis) {
  private static final int STEPS = 120;

  /** A theory by Monte Carlo is too slow for more. */
  private static final int FEW_STEPS = 16;

  private static final Map<String, String> SYMBOLS =
      Map.of(
          "kappa", "κ", "n", "N", "overlap", "R", "size", "m", "d-in", "d_in", "d-out", "D_out",
          "alpha", "α");

  /** Along the option with the most values; the first of those, on a tie. */
  static SweepPlot of(Sweep sweep) {
    Comparator<String> byValues =
        Comparator.comparingLong(
            option -> sweep.points().stream().map(point -> point.text(option)).distinct().count());
    return new SweepPlot(sweep, sweep.varied().stream().max(byValues).orElseThrow());
  }

  static String symbol(String option) {
    return SYMBOLS.getOrDefault(option, option);
  }

  /** Measurements over the theory's lines, across the range that was swept. */
  Figure capacities(List<Estimate> estimates) {
    DoubleSummaryStatistics range =
        sweep.points().stream().mapToDouble(point -> point.number(axis)).summaryStatistics();
    return capacities(estimates, range.getMin(), range.getMax(), List.of());
  }

  /**
   * As above, with lines from {@code from} to {@code to}, for the theory without {@code omitted}.
   */
  Figure capacities(List<Estimate> estimates, double from, double to, List<String> omitted) {
    List<Series> series = new ArrayList<>();
    for (Group group : groups()) {
      series.add(
          group.series(
              Style.MARKS, "measured", k -> mark(used(k, estimates.get(k)), estimates.get(k))));
      int first = group.members.getFirst();
      boolean slow = estimates.get(first).theory().filter(known -> known.stderr() > 0).isPresent();
      Arguments question = sweep.points().get(first).without(omitted);
      String name = group.name.isEmpty() ? "theory" : group.colour == 0 ? "lines: theory" : "";
      if (isWhole()) {
        List<Point> points = new ArrayList<>();
        for (double x = from;
            x < to;
            x = Math.ceil(Math.max(x + 1, Math.min(1.1 * x, x + (to - from) / FEW_STEPS)))) {
          points.add(new Point(x, theory(question, x), 0));
        }
        points.add(new Point(to, theory(question, to), 0));
        series.add(new Series(name, Style.LINE, group.colour, points));
      } else {
        series.add(
            Series.curve(
                name,
                Style.LINE,
                group.colour,
                from,
                to,
                slow ? FEW_STEPS : STEPS,
                x -> theory(question, x)));
      }
    }
    return new Figure(title(estimates), symbol(axis), capacityLabel(estimates.getFirst()), series);
  }

  /** Measurements against 1/N, with each series' fit and its theory. The axis must be N. */
  Figure extrapolations(List<Estimate> estimates) {
    List<Series> series = new ArrayList<>();
    for (Group group : groups()) {
      List<Estimate> own = group.members.stream().map(estimates::get).toList();
      series.addAll(extrapolation(group.name, group.colour, own));
    }
    return new Figure(title(estimates), "1/N", capacityLabel(estimates.getFirst()), series);
  }

  /** Marks, with the limit at 0; the fit; and the theory. Without a name, the legend lists each. */
  static List<Series> extrapolation(String name, int colour, List<Estimate> estimates) {
    Extrapolation limit = Extrapolation.of(estimates);
    List<Point> marks = new ArrayList<>();
    estimates.forEach(
        estimate -> marks.add(mark(1.0 / estimate.experiment().dimension(), estimate)));
    double to = marks.stream().mapToDouble(Point::x).max().orElseThrow();
    List<Point> intercept =
        List.of(new Point(0, limit.capacity().value(), limit.capacity().stderr()));
    double theory = limit.theory().map(Prediction::value).orElse(Double.NaN);
    boolean alone = name.isEmpty();
    return List.of(
        new Series(alone ? "measured" : name, Style.MARKS, colour, marks),
        new Series(colour == 0 ? "fitted limit" : "", Style.MARKS, Series.BLACK, intercept),
        Series.curve(alone ? "α + b/N" : "", Style.DASHES, colour, 0, to, 1, limit.fit()::at),
        Series.curve(alone ? "theory" : "", Style.LINE, colour, 0, to, 1, _ -> theory));
  }

  /** One key of the rows, as lines. */
  Figure lines(String title, List<Row> rows, String key) {
    String label =
        switch (key) {
          case "alpha_c" -> capacityLabel(String.valueOf(rows.getFirst().values.get("unit")));
          case "p_separable" -> "P(separable)";
          default -> key;
        };
    List<Series> series = new ArrayList<>();
    for (Group group : groups()) {
      series.add(
          group.series(
              Style.LINE,
              "",
              k -> new Point(rows.get(k).number(Row.key(axis)), throughJump(rows.get(k), key), 0)));
    }
    return new Figure(title, symbol(axis), label, series);
  }

  static String capacityLabel(Estimate estimate) {
    return capacityLabel(estimate.unit().toString());
  }

  private static String capacityLabel(String unit) {
    return "capacity α (" + unit + " per input)";
  }

  /** The values of these options at a point, as in {@code κ = 0.5, N = 200}. */
  static String label(Arguments point, List<String> options) {
    StringJoiner label = new StringJoiner(", ");
    options.forEach(
        option -> label.add(symbol(option) + " = " + BadParameter.show(point.number(option))));
    return label.toString();
  }

  private static double throughJump(Row row, String key) {
    double limit = row.number(key + "_limit");
    return Double.isNaN(limit) ? row.number(key) : limit;
  }

  private static Point mark(double x, Estimate estimate) {
    double halfBracket = (estimate.capacity().high() - estimate.capacity().low()) / 2;
    boolean bracketed = estimate.instances() == 1 && Double.isFinite(halfBracket);
    return new Point(x, estimate.alpha(), bracketed ? halfBracket : estimate.stderr());
  }

  /** The axis's value after any rounding. */
  private double used(int index, Estimate estimate) {
    return estimate.experiment().describe().get(axis) instanceof Number value
        ? value.doubleValue()
        : sweep.points().get(index).number(axis);
  }

  private boolean isWhole() {
    return axis.equals("n")
        || axis.equals("max-epochs")
        || Catalogue.parameters().stream()
            .anyMatch(p -> p.name().equals(axis) && p.form() == Parameter.Form.WHOLE);
  }

  /** The capacity for N -> infinity, continued through its jumps; NaN where it is not defined. */
  private double theory(Arguments point, double x) {
    try {
      Arguments question = point.with(axis, Double.toString(x)).without(List.of("n"));
      return Catalogue.read(question)
          .capacity(question.number("kappa", 0))
          .map(Prediction::limit)
          .orElse(Double.NaN);
    } catch (BadParameter _) {
      return Double.NaN;
    }
  }

  private String title(List<Estimate> estimates) {
    return Text.heading(estimates.getFirst().experiment().describe(), sweep.unsteady());
  }

  private List<Group> groups() {
    List<String> others = sweep.varied().stream().filter(option -> !option.equals(axis)).toList();
    Map<String, Group> groups = new LinkedHashMap<>();
    for (int k = 0; k < sweep.points().size(); k++) {
      String name = label(sweep.points().get(k), others);
      groups
          .computeIfAbsent(name, _ -> new Group(name, groups.size(), new ArrayList<>()))
          .members
          .add(k);
    }
    return List.copyOf(groups.values());
  }

  private record Group(String name, int colour, List<Integer> members) {
    Series series(Style style, String nameIfAlone, IntFunction<Point> point) {
      List<Point> points =
          members.stream().map(point::apply).sorted(Comparator.comparingDouble(Point::x)).toList();
      return new Series(name.isEmpty() ? nameIfAlone : name, style, colour, points);
    }
  }
}
