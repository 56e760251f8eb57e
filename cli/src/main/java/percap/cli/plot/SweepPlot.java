package percap.cli.plot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import percap.capacity.Estimate;
import percap.capacity.Extrapolation;
import percap.cli.capacity.CapacityView;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.ensemble.Weights;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.theory.Prediction;

/**
 * Draws a sweep: one of its options is the axis, and each combination of the others is a series.
 *
 * @param axis the option along the x axis
 */
public record SweepPlot(Sweep sweep, String axis) {
  private static final int STEPS = 120;

  /** A theory by Monte Carlo or by replicas is too slow for more. */
  private static final int FEW_STEPS = 24;

  private static final Map<String, String> SYMBOLS =
      Map.of(
          "kappa", "κ", "n", "N", "overlap", "R", "size", "m", "d-in", "d_in", "d-out", "D_out",
          "alpha", "α", "beta", "β");

  /** Along the option with the most values; the first of those, on a tie. */
  public static SweepPlot of(Sweep sweep) {
    Comparator<String> byValues =
        Comparator.comparingLong(
            option -> sweep.points().stream().map(point -> point.text(option)).distinct().count());
    return new SweepPlot(sweep, sweep.varied().stream().max(byValues).orElseThrow());
  }

  public static String symbol(String option) {
    return SYMBOLS.getOrDefault(option, option);
  }

  /** Measurements over the theory's lines, across the range that was swept. */
  public Figure capacities(List<Estimate> estimates) {
    return capacities(estimates, range().getMin(), range().getMax(), List.of());
  }

  /**
   * As above, with lines from {@code from} to {@code to}, for the theory without {@code omitted}.
   */
  public Figure capacities(List<Estimate> estimates, double from, double to, List<String> omitted) {
    boolean slow =
        estimates.getFirst().experiment().weights() == Weights.BINARY
            || estimates.getFirst().theory().filter(known -> known.stderr() > 0).isPresent();
    List<Series> series =
        overTheory(
            k -> mark(used(k, estimates.get(k)), estimates.get(k)),
            new Theory(
                "theory", Style.LINE, from, to, slow, point -> capacity(point.without(omitted))));
    return new Figure(
        title(sweep, estimates), symbol(axis), capacityLabel(estimates.getFirst()), series);
  }

  /** A line for each series; its function takes a point of the sweep, moved along the axis. */
  record Theory(
      String name,
      Style style,
      double from,
      double to,
      boolean slow,
      ToDoubleFunction<Arguments> function) {
    String legend() {
      return (style == Style.LINE ? "lines: " : "dashes: ") + name;
    }
  }

  /** A slow theory, across the range that was swept. */
  public Theory theory(String name, Style style, ToDoubleFunction<Arguments> function) {
    return new Theory(name, style, range().getMin(), range().getMax(), true, function);
  }

  /** The marks of a key of each row, with the errors under another. */
  public IntFunction<Point> marks(List<Row> rows, String key, String error) {
    return k ->
        new Point(
            rows.get(k).number(Row.key(axis)), rows.get(k).number(key), rows.get(k).number(error));
  }

  /** Each series' marks, and its line. */
  public List<Series> overTheory(IntFunction<Point> marks, Theory theory) {
    List<Series> series = new ArrayList<>();
    for (Group group : groups()) {
      Series measured = group.series(Style.MARKS, "measured", marks);
      boolean named = theory.style == Style.LINE;
      series.add(
          new Series(named ? measured.name() : "", Style.MARKS, group.colour, measured.points()));
      String name = group.name.isEmpty() ? theory.name : group.colour == 0 ? theory.legend() : "";
      series.add(line(theory, name, group.colour, sweep.points().get(group.members.getFirst())));
    }
    return series;
  }

  private Series line(Theory theory, String name, int colour, Arguments point) {
    DoubleUnaryOperator function =
        x -> {
          try {
            return theory.function.applyAsDouble(
                point.with(axis, Double.toString(x)).without(List.of("n")));
          } catch (BadParameter _) {
            return Double.NaN;
          }
        };
    double from = theory.from;
    double to = theory.to;
    if (!isWhole()) {
      return Series.curve(
          name, theory.style, colour, from, to, theory.slow ? FEW_STEPS : STEPS, function);
    }
    List<Point> points = new ArrayList<>();
    for (double x = from;
        x < to;
        x = Math.ceil(Math.max(x + 1, Math.min(1.1 * x, x + (to - from) / FEW_STEPS)))) {
      points.add(new Point(x, function.applyAsDouble(x), 0));
    }
    points.add(new Point(to, function.applyAsDouble(to), 0));
    return new Series(name, theory.style, colour, points);
  }

  private DoubleSummaryStatistics range() {
    return sweep.points().stream().mapToDouble(point -> point.number(axis)).summaryStatistics();
  }

  /** Measurements against 1/N, with each series' fit and its theory. The axis must be N. */
  public Figure extrapolations(List<Estimate> estimates) {
    List<Series> series = new ArrayList<>();
    for (Group group : groups()) {
      List<Estimate> own = group.members.stream().map(estimates::get).toList();
      series.addAll(extrapolation(group.name, group.colour, own));
    }
    return new Figure(title(sweep, estimates), "1/N", capacityLabel(estimates.getFirst()), series);
  }

  /** Marks, with the limit at 0; the fit; and the theory. Without a name, the legend lists each. */
  public static List<Series> extrapolation(String name, int colour, List<Estimate> estimates) {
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
        Series.curve(alone ? "fit" : "", Style.DASHES, colour, 0, to, FEW_STEPS, limit.curve()::at),
        Series.curve(alone ? "theory" : "", Style.LINE, colour, 0, to, 1, _ -> theory));
  }

  /** One key of the rows, as lines. */
  public Figure lines(String title, List<Row> rows, String key) {
    String label =
        switch (key) {
          case "alpha_c" -> capacityLabel(String.valueOf(rows.getFirst().values.get("unit")));
          case "p_separable" -> "P(separable)";
          case "omega" -> "synaptic distance Ω";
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

  public static String capacityLabel(Estimate estimate) {
    return (estimate.isLowerBound() ? "lower bound on the " : "")
        + capacityLabel(estimate.unit().toString());
  }

  private static String capacityLabel(String unit) {
    return "capacity α (" + unit + " per input)";
  }

  /** The values of these options at a point, as in {@code κ = 0.5, N = 200}. */
  public static String label(Arguments point, List<String> options) {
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
            .anyMatch(p -> p.name().equals(axis) && p.form() == Option.Form.WHOLE);
  }

  /** The capacity for N -> infinity, continued through its jumps; NaN where it is not defined. */
  private static double capacity(Arguments point) {
    return Weights.read(point)
        .capacity(Catalogue.read(point), point.number("kappa", 0))
        .map(Prediction::limit)
        .orElse(Double.NaN);
  }

  /**
   * What all estimates share. A value that each N rounded in its own way is shown as it was asked.
   */
  public static String title(Sweep sweep, List<Estimate> estimates) {
    Map<String, Object> shared = new LinkedHashMap<>(estimates.getFirst().experiment().describe());
    Arguments asked = sweep.points().getFirst();
    for (String option : CapacityView.rounded(asked, estimates)) {
      shared.put(option, BadParameter.show(asked.number(option)) + " before rounding");
    }
    // One that was not asked for, such as the overlap that follows from c, is left out if it
    // varies.
    shared
        .keySet()
        .removeIf(option ->
            !asked.has(option)
                && estimates.stream()
                    .anyMatch(it ->
                        !Objects.equals(
                            it.experiment().describe().get(option), shared.get(option))));
    return Text.heading(shared, sweep.unsteady());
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
