package percap.cli.study;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import percap.capacity.Extrapolation;
import percap.cli.options.Sweep;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.Figure;
import percap.cli.plot.SweepPlot;
import percap.internal.study.Result;
import percap.internal.study.Study;
import percap.statistics.Measured;

/** How one kind of estimate is shown. It only renders what the engine has found. */
public interface View<E> {
  /**
   * An estimate's curve against the load.
   *
   * @param notes the estimate's, and any on the curve
   */
  record Curve(List<Row> points, List<String> notes) {}

  /** How estimates at several sizes are extrapolated in 1/N. */
  interface Limits<E> {
    /** The main result, which a plot shows. */
    Measured value(E estimate);

    String label(E estimate);

    /** The fit of the main result. */
    Extrapolation fit(List<E> series);

    /** Puts each result's limit in a row, under the keys of an estimate's row, and the notes. */
    void put(Row row, List<E> series);
  }

  /**
   * Adds to a row of parameters what is the same in every run of the experiment: {@code instances},
   * the results and {@code notes}.
   */
  Row findings(Row parameters, Result<E> result);

  /** The keys of a {@link Row#flat flat} row that a readable table shows; the main result first. */
  List<String> columns(Study<E> first);

  /** Whether the exit status should say that there is no full answer. */
  default boolean isUndecided(E estimate) {
    return false;
  }

  /** The line above a readable table or summary. */
  default String heading(String name, Sweep sweep, List<Study<E>> studies) {
    Study<E> first = studies.getFirst();
    return Text.heading(
        name, studies.size() == 1 ? first.parameters() : first.describe(), sweep.unsteady());
  }

  /** Writes a single estimate, between the heading and the time. */
  default void summarise(Result<E> result, Row row, PrintWriter out) {
    for (String key : columns(result.study())) {
      Text.line(out, key, Text.value(row.flat().values.get(key), 6));
    }
  }

  /** By default, the main result against the swept option. {@code rows} are flat. */
  default Figure figure(String title, Sweep sweep, List<Result<E>> results, List<Row> rows) {
    String key = columns(results.getFirst().study()).getFirst();
    return SweepPlot.marksOnly(title, sweep, key, rows, key, key + "_stderr");
  }

  /** Empty if its estimates have no curve. */
  default Optional<Function<E, Curve>> curves() {
    return Optional.empty();
  }

  /** The curves of {@link #curves}, in one figure. */
  default Figure curveFigure(String title, Sweep sweep, List<Result<E>> results, List<Row> rows) {
    return figure(title, sweep, results, rows);
  }

  /** Empty if its estimates have no size to extrapolate in. */
  default Optional<Limits<E>> limits() {
    return Optional.empty();
  }
}
