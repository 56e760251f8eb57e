package percap.cli.data;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.internal.handles.Handles;
import percap.io.BadFile;
import percap.io.data.Dataset;
import percap.proof.Problem;
import percap.proof.Verdict;
import percap.proof.Verdict.NotSeparable;
import percap.proof.Verdict.Separable;
import percap.proof.Verdict.Undecided;
import percap.solver.Margin;
import percap.solver.Rank;

/** The answer of {@code separable}: as a row, and as a readable summary of that row. */
final class SeparableReport {
  private static final int MOST_SHOWN = 24;

  private SeparableReport() {}

  static Row row(SeparableAnswer answer, Problem problem, Dataset data, String positive) {
    Verdict verdict = answer.verdict();
    List<String> notes = new ArrayList<>(data.notes());
    answer.rank().map(Rank::notes).ifPresent(notes::addAll);
    Row row =
        new Row()
            .put("file", data.name())
            .put("read", data.summary())
            .put("rows", problem.count())
            .put("features", data.samples().dimension())
            .putRank(answer.rank())
            .put("label", data.label())
            .put("positive", positive)
            .put("classes", data.classes().size())
            .put("class_names", data.classes())
            .put("storage", Handles.open(data.samples()).storage().toString())
            .put("with_bias", problem.bias())
            .put("kappa", problem.kappa())
            .put("separable", verdict instanceof Undecided ? null : verdict instanceof Separable)
            .put("margin", null)
            .put("margin_bound", null)
            .put("bias", null);
    switch (verdict) {
      case Separable proof -> row.put("bias", proof.bias()).put("weights", boxed(proof.weights()));
      case NotSeparable proof ->
          row.put("margin_bound", answer.marginBound())
              .put("multipliers", boxed(proof.multipliers()))
              .put("conflicting_rows", heaviestFirst(proof));
      case Undecided(String reason) -> notes.add("undecided: " + reason);
    }
    if (answer.margin().isPresent()) {
      Margin margin = answer.margin().get();
      row.put("margin", margin.isTight() ? margin.value() : null)
          .put("margin_bound", margin.bound())
          .put(
              "support_rows",
              margin.support().map(SeparableReport::heaviestFirst).orElse(List.of()));
      if (!margin.isTight()) {
        notes.add(
            "undecided: the largest margin is only known to lie between %s and %s; the values' last digits decide where"
                .formatted(Text.digits(margin.value(), 8), Text.digits(margin.bound(), 8)));
      }
    }
    if (data.classes().size() == 1) {
      notes.add("there is only one class" + (problem.bias() ? ", so the margin has no limit" : ""));
    }
    return row.put("seconds", answer.seconds()).put("notes", notes);
  }

  static void print(PrintWriter out, Row row) {
    out.println(row.values.get("file"));
    Text.line(out, "read", String.valueOf(row.values.get("read")));
    if (row.values.get("rank") instanceof Integer rank) {
      Text.line(out, "rank", rank.toString());
    }
    boolean bias = Boolean.TRUE.equals(row.values.get("with_bias"));
    Text.line(
        out,
        "question",
        BadFile.quote(String.valueOf(row.values.get("positive")))
            + " against the rest, "
            + (bias ? "with a bias" : "with no bias")
            + (row.number("kappa") > 0 ? ", by more than " + Text.exact(row.number("kappa")) : ""));
    Text.line(
        out,
        "verdict",
        row.values.get("separable") instanceof Boolean separable
            ? (separable ? "separable" : "not separable") + " (proved)"
            : "undecided");
    if (!Double.isNaN(row.number("margin"))) {
      Text.line(out, "margin", Text.digits(row.number("margin"), 8));
    }
    if (!Double.isNaN(row.number("margin_bound"))) {
      Text.line(out, "bound", "no margin exceeds " + Text.digits(row.number("margin_bound"), 8));
    }
    list(out, "weights", "", row.values.get("weights"));
    if (bias && !Double.isNaN(row.number("bias"))) {
      Text.line(out, "bias", Text.digits(row.number("bias"), 6));
    }
    list(out, "support", "rows ", row.values.get("support_rows"));
    list(out, "conflict", "rows ", row.values.get("conflicting_rows"));
    Text.line(
        out,
        "time",
        Text.duration(row.number("seconds")) + ", stored as " + row.values.get("storage"));
    Text.notes(out, row.notes());
  }

  private static void list(PrintWriter out, String label, String prefix, @Nullable Object value) {
    if (value instanceof List<?> items && !items.isEmpty()) {
      String shown =
          items.stream()
              .limit(MOST_SHOWN)
              .map(item -> Text.value(item, 6))
              .collect(Collectors.joining(", "));
      int more = items.size() - MOST_SHOWN;
      Text.line(
          out, label, prefix + shown + (more > 0 ? " and " + more + " more (see --json)" : ""));
    }
  }

  /** The rows that a proof uses, numbered from 1. */
  private static List<Integer> heaviestFirst(NotSeparable proof) {
    double[] multipliers = proof.multipliers();
    return Arrays.stream(proof.rows())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -multipliers[i]))
        .map(i -> i + 1)
        .toList();
  }

  private static List<Double> boxed(double[] values) {
    return Arrays.stream(values).boxed().toList();
  }
}
