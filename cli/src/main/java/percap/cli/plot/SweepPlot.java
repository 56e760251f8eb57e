package percap.cli.plot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.plot.Series.Point;
import percap.cli.plot.Series.Style;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.internal.options.Options;

/**
 * Draws a sweep: one of its options is the axis, and each combination of the others is a series.
 *
 * @param axis the option along the x axis
 */
public record SweepPlot(Sweep sweep, String axis) {
  private static final int STEPS = 120;

  /** A theory by Monte Carlo or by replicas is too slow for more. */
  private static final int FEW_STEPS = 24;

  /** These vary between series, but cannot be an axis. */
  private static final List<String> WORDS = List.of("inputs", "name");

  private static final Map<String, String> SYMBOLS =
      Map.of(
          "kappa", "κ", "n", "N", "overlap", "R", "size", "m", "d-in", "d_in", "d-out", "D_out",
          "alpha", "α", "beta", "β");

  /**
   * Along the numeric option with the most values; the first of those, on a tie. Seeds have no
   * order, so they are the axis only if nothing else is. It is empty if no number is swept.
   */
  public static Optional<SweepPlot> of(Sweep sweep) {
    Comparator<String> byValues =
        Comparator.<String, Boolean>comparing(option -> !option.equals(Options.SEED.name()))
            .thenComparingLong(option ->
                sweep.points().stream()
                    .map(point -> point.values().get(option))
                    .distinct()
                    .count());
    return sweep.varied().stream()
        .filter(option -> !WORDS.contains(option))
        .filter(option -> sweep.points().stream().allMatch(point -> point.has(option)))
        .max(byValues)
        .map(axis -> new SweepPlot(sweep, axis));
  }

  /** One key of the rows with its errors, along the sweep's axis or else side by side. */
  public static Figure marksOnly(
      String title, Sweep sweep, String label, List<Row> rows, String key, String error) {
    List<Series> series = new ArrayList<>();
    Optional<SweepPlot> plot = of(sweep);
    if (plot.isPresent()) {
      IntFunction<Point> marks = plot.get().marks(rows, key, error);
      plot.get()
          .groups()
          .forEach(group -> series.add(group.series(Style.MARKS, "measured", marks)));
      return new Figure(title, symbol(plot.get().axis), label, series);
    }
    for (int k = 0; k < rows.size(); k++) {
      Point mark = new Point(k + 1, rows.get(k).number(key), rows.get(k).number(error));
      String name = label(sweep.points().get(k), sweep.varied());
      series.add(new Series(name.isEmpty() ? "measured" : name, Style.MARKS, k, List.of(mark)));
    }
    return new Figure(title, "point of the sweep", label, series);
  }

  public static String symbol(String option) {
    return SYMBOLS.getOrDefault(option, option);
  }

  /** A line for each series; its function takes a point of the sweep, moved along the axis. */
  public record Theory(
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
                point.with(axis, BadParameter.show(x)).without(List.of("n")));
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

  public DoubleSummaryStatistics range() {
    return sweep.points().stream().mapToDouble(point -> point.number(axis)).summaryStatistics();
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

  public static String capacityLabel(String unit) {
    return "capacity α (" + unit + " per input)";
  }

  /** The values of these options at a point, as in {@code κ = 0.5, N = 200}. */
  public static String label(Arguments point, List<String> options) {
    StringJoiner label = new StringJoiner(", ");
    for (String option : options) {
      if (point.has(option)) {
        boolean verbatim = WORDS.contains(option) || option.equals(Options.SEED.name());
        String value = verbatim ? point.text(option) : BadParameter.show(point.number(option));
        label.add(option.equals("name") ? value : symbol(option) + " = " + value);
      }
    }
    return label.toString();
  }

  private static double throughJump(Row row, String key) {
    double limit = row.number(key + "_limit");
    return Double.isNaN(limit) ? row.number(key) : limit;
  }

  private boolean isWhole() {
    return axis.equals("n")
        || axis.equals("max-epochs")
        || axis.equals("seed")
        || Catalogue.parameters().stream()
            .anyMatch(p -> p.name().equals(axis) && p.form() == Option.Form.WHOLE);
  }

  private List<Group> groups() {
    List<String> others = sweep.variedBut(axis);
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
