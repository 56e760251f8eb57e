package percap.cli.capacity;

import static percap.cli.output.Text.decimals;
import static percap.cli.output.Text.line;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import percap.capacity.Brackets;
import percap.capacity.Capacity;
import percap.capacity.CurvePoint;
import percap.capacity.Estimate;
import percap.capacity.Evidence;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.ensemble.Arguments;
import percap.ensemble.Weights;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.statistics.Measured;
import percap.statistics.Percentiles;
import percap.theory.Prediction;

/** An estimate as a row, and as a summary to read. */
public final class CapacityView {
  private CapacityView() {}

  /** The keys that a readable table shows. A single instance has only its bracket. */
  static List<String> columns(Capacity experiment) {
    return experiment.sampling().most() == 1
        ? List.of("alpha", "theory", "undecided", "ci95")
        : List.of("alpha", "stderr", "theory", "deviation", "instances", "undecided");
  }

  /** The experiment that was really run at a point of a sweep. */
  static Row parameters(Arguments point, Estimate estimate) {
    return new Row()
        .putOptions(estimate.experiment().describe())
        .putMissing(point)
        .put("instances", estimate.instances());
  }

  /**
   * The ensemble's numeric options, given at this point, whose used values differ between these.
   */
  public static List<String> rounded(Arguments point, List<Estimate> estimates) {
    return Catalogue.parameters().stream()
        .filter(Option::isNumeric)
        .map(Option::name)
        .filter(point::has)
        .filter(option ->
            estimates.stream().map(it -> it.experiment().describe().get(option)).distinct().count()
                > 1)
        .toList();
  }

  public static Row putCapacity(Row row, Measured capacity) {
    return row.put("alpha", capacity.value())
        .put("stderr", capacity.stderr())
        .put("ci95", new Row.Span(capacity.low(), capacity.high()));
  }

  /** What is the same in every run of the experiment. */
  public static Row findings(Arguments point, Estimate estimate) {
    Row row =
        putCapacity(parameters(point, estimate), estimate.capacity())
            .put("unit", estimate.unit())
            .put("theory", estimate.theory().map(Prediction::value).orElse(null))
            .put(
                "theory_stderr",
                estimate.theory().map(Prediction::stderr).filter(error -> error > 0).orElse(null))
            .put("deviation", estimate.deviation())
            .put("undecided", estimate.undecided());
    if (estimate.isLowerBound()) {
      row.put("lower_bound", true);
    }
    if (estimate.evidence() instanceof Evidence.Thresholds proved) {
      row.put("censored", proved.censored())
          .put("threshold_variance", proved.brackets().variance());
    }
    return row;
  }

  static Row row(Arguments point, Estimate estimate) {
    return putEffort(findings(point, estimate), estimate.effort())
        .put("notes", estimate.notes())
        .put("brackets", estimate.brackets().map(CapacityView::pairs).orElse(null));
  }

  public static Row putEffort(Row row, Estimate.Effort effort) {
    return row.put("backend", effort.backend())
        .put("seconds", effort.seconds())
        .put("reused", effort.reused())
        .put("instance_seconds", row(effort.secondsEach()))
        .put("instance_iterations", row(effort.iterationsEach()));
  }

  public static String time(Estimate.Effort effort) {
    return Text.duration(effort.seconds())
        + " on "
        + effort.backend()
        + (effort.reused() > 0 ? ", with " + effort.reused() + " stored before" : "")
        + "; each "
        + spread(effort.secondsEach(), Text::duration);
  }

  /** Adds a point of the estimate's curve to a row. */
  public static Row curveRow(Row row, Estimate estimate, CurvePoint point) {
    String key =
        switch (estimate.evidence()) {
          case Evidence.Thresholds _ -> "p_separable";
          case Evidence.Scan _ -> "p_learned";
          case Evidence.LearningTimes _ -> "inverse_root_time";
        };
    row.put("count", point.count())
        .put("load", (double) point.count() / estimate.experiment().dimension())
        .put(key, point.value())
        .put("stderr", point.stderr());
    return estimate.evidence() instanceof Evidence.LearningTimes
        ? row
        : row.put("p_exact", point.exact());
  }

  static void summarise(Estimate estimate, PrintWriter out) {
    Measured capacity = estimate.capacity();
    out.println(Text.heading(estimate.experiment().describe(), List.of("instances")));
    line(
        out,
        "capacity",
        (estimate.isLowerBound() ? "at least " : "")
            + measured(capacity, " " + estimate.unit() + " per input"));
    double theory = estimate.theory().map(Prediction::value).orElse(Double.NaN);
    line(out, "theory", theory(theory, capacity, estimate.deviation()));
    line(out, "instances", estimate.instances() + proofs(estimate));
    estimate
        .brackets()
        .filter(all -> all.size() == 1)
        .ifPresent(only ->
            line(
                out,
                "bracket",
                only.low(0)
                    + " "
                    + estimate.unit()
                    + " are separable"
                    + only.high(0).stream()
                        .mapToObj(high -> ", and " + high + " are not")
                        .findAny()
                        .orElse("")));
    double variance = estimate.brackets().map(Brackets::variance).orElse(Double.NaN);
    if (Double.isFinite(variance)) {
      line(
          out,
          "thresholds",
          "variance " + Text.digits(variance, 4) + ", in " + estimate.unit() + " squared");
    }
    Estimate.Effort effort = estimate.effort();
    line(out, "time", time(effort));
    line(out, "iterations", spread(effort.iterationsEach(), count -> decimals(count, 0)));
    Text.notes(out, estimate.notes());
  }

  /** As in {@code 1.4187 +- 0.0021 pairs per input (95%: 1.4146 to 1.4229)}. */
  public static String measured(Measured measured, String unit) {
    int places = Text.decimalsFor(measured.stderr());
    String low = decimals(measured.low(), places);
    if (measured.isBounded()) {
      return "between "
          + low
          + " and "
          + decimals(measured.high(), places)
          + unit
          + " (bounds only)";
    }
    if (Double.isNaN(measured.value())) {
      return Double.isFinite(measured.low()) ? "unknown, above " + low + unit : "unknown";
    }
    String value = decimals(measured.value(), places);
    if (measured.stderr() == 0 && measured.low() == measured.high()) {
      return Text.digits(measured.value(), 10) + unit;
    }
    if (Double.isNaN(measured.low())) {
      return value + unit + " (no standard error)";
    }
    String range =
        Double.isFinite(measured.high())
            ? low + " to " + decimals(measured.high(), places)
            : "above " + low;
    return Double.isFinite(measured.stderr())
        ? value + " +- " + decimals(measured.stderr(), places) + unit + " (95%: " + range + ")"
        : value + unit + " (" + range + "; no standard error)";
  }

  /** As in {@code 1.4188 for N -> infinity (measured: 0.1 standard errors below)}. */
  public static String theory(double theory, Measured measured, double deviation) {
    return Double.isFinite(theory)
        ? decimals(theory, Text.decimalsFor(measured.stderr()))
            + " for N -> infinity"
            + deviation(deviation)
        : "none";
  }

  private static String deviation(double errors) {
    return Double.isFinite(errors)
        ? " (measured: "
            + decimals(Math.abs(errors), 1)
            + " standard errors "
            + (errors < 0 ? "below)" : "above)")
        : "";
  }

  private static String proofs(Estimate estimate) {
    if (!(estimate.evidence() instanceof Evidence.Thresholds proved)) {
      return "";
    }
    int exact = proved.brackets().exact();
    int wide = estimate.instances() - exact - proved.undecided() - proved.censored();
    List<String> kinds = new ArrayList<>();
    if (exact > 0 || wide <= 0) {
      kinds.add(exact + (exact == 1 ? " exact threshold" : " exact thresholds"));
    }
    if (wide > 0) {
      kinds.add(wide + (wide == 1 ? " bracket" : " brackets"));
    }
    return ": "
        + String.join(" and ", kinds)
        + (estimate.experiment().weights() == Weights.BINARY
            ? " by enumeration, each with a checked solution"
            : " with proofs, " + proved.undecided() + " undecided");
  }

  private static String spread(Percentiles cost, DoubleFunction<String> show) {
    return "median "
        + show.apply(cost.p50())
        + ", 99% "
        + show.apply(cost.p99())
        + ", most "
        + show.apply(cost.max());
  }

  private static Row row(Percentiles cost) {
    return new Row()
        .put("mean", cost.mean())
        .put("p50", cost.p50())
        .put("p90", cost.p90())
        .put("p99", cost.p99())
        .put("max", cost.max());
  }

  /** Made as they are read, since only JSON shows them. */
  public static Iterable<?> pairs(Brackets brackets) {
    return () ->
        IntStream.range(0, brackets.size()).<Object>mapToObj(i -> pair(brackets, i)).iterator();
  }

  private static List<Number> pair(Brackets brackets, int instance) {
    Number high =
        brackets.high(instance).isPresent()
            ? (Number) brackets.high(instance).getAsInt()
            : (Number) Double.POSITIVE_INFINITY;
    return List.of(brackets.low(instance), high);
  }
}
