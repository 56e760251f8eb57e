package percap.cli.study;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import percap.capacity.Estimate;
import percap.cli.Main;
import percap.cli.capacity.CapacityView;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.output.TextTable;
import percap.cli.plot.Figure;
import percap.cli.plot.PlotFile;
import percap.ensemble.Arguments;

/** Writes a sweep's estimates as they come in: a summary of a single one, or else a table. */
public final class StudyReport<E> implements Consumer<E> {
  /** How one kind of estimate is shown. */
  public interface View<E> {
    /** What is the same in every run of the experiment. */
    Row findings(Arguments point, E estimate);

    Optional<Estimate.Effort> effort(E estimate);

    boolean isUndecided(E estimate);

    /** The keys of a {@link Row#flat flat} row that a readable table shows, where they exist. */
    List<String> columns();

    void summarise(E estimate, Row row, PrintWriter out);

    /** {@code rows} are flat. */
    Figure figure(String title, Sweep sweep, List<E> estimates, List<Row> rows);
  }

  private final Sweep sweep;
  private final String heading;
  private final View<E> view;
  private final Optional<PlotFile> plot;
  private final Consumer<Row> output;
  private final List<E> estimates = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();

  /** Checks the options that shape the report, before any work is done. */
  public StudyReport(Invocation invocation, Sweep sweep, String heading, View<E> view)
      throws IOException {
    this.sweep = sweep;
    this.heading = heading;
    this.view = view;
    plot = PlotFile.of(invocation);
    output = Output.to(invocation, () -> readable(invocation.out));
  }

  @Override
  public void accept(E estimate) {
    Row row = view.findings(sweep.points().get(estimates.size()), estimate);
    view.effort(estimate).ifPresent(effort -> CapacityView.putEffort(row, effort));
    estimates.add(estimate);
    rows.add(row.flat());
    output.accept(row);
  }

  /** Once all estimates are in: draws any plot, and returns the exit status. */
  public int finish() throws IOException {
    if (plot.isPresent()) {
      plot.get().draw(view.figure(heading, sweep, estimates, rows));
    }
    return estimates.stream().anyMatch(view::isUndecided) ? Main.UNDECIDED : Main.ANSWERED;
  }

  private Consumer<Row> readable(PrintWriter out) {
    if (!sweep.varied().isEmpty()) {
      TextTable table = new TextTable(out, heading, sweep.varied(), view.columns());
      return _ -> table.accept(rows.getLast());
    }
    return row -> {
      out.println(heading);
      view.summarise(estimates.getLast(), row, out);
      view.effort(estimates.getLast())
          .ifPresent(effort -> Text.line(out, "time", CapacityView.time(effort)));
      Text.notes(out, row.notes());
    };
  }
}
