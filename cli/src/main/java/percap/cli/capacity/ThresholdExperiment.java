package percap.cli.capacity;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import percap.capacity.Estimate;
import percap.cli.options.DataOptions;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.Figure;
import percap.cli.plot.SweepPlot;
import percap.cli.study.Experiment;
import percap.cli.study.View;
import percap.ensemble.Arguments;
import percap.internal.external.FileCapacityStudy;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.study.Result;
import percap.internal.study.Study;

/** {@code percap threshold}. */
public final class ThresholdExperiment implements Experiment<Estimate> {
  @Override
  public String name() {
    return "threshold";
  }

  @Override
  public void introduce(Syntax syntax) {
    syntax
        .description(
            "Measure the capacity of instances that were generated elsewhere.",
            "An instance's threshold is the first count of its rows that cannot be stored.")
        .names(
            "FILE",
            "1..*",
            "A file for each instance, or stacks of them. They must have as many features, unless you extrapolate.")
        .examples(
            "instance-*.npy",
            "instance-*.csv --kappa 0,0.5 --bias --json",
            "stack-50.npy stack-100.npy --extrapolate");
  }

  @Override
  public String sample() {
    return "INSTANCES --kappa 0,0.5 --bias";
  }

  @Override
  public List<Option<?>> options() {
    return DataOptions.after(
        DataOptions.POSITIVE.described("The class that gets +1, where there are more than two."),
        Options.KAPPA,
        FileCapacityStudy.BIAS,
        Options.WEIGHTS,
        Options.MAX_HOURS);
  }

  @Override
  public Option<Integer> count() {
    return Options.INSTANCES.described("Use the first M instances (default: all).");
  }

  @Override
  public Study<Estimate> study(Arguments point) {
    return FileCapacityStudy.stored(point);
  }

  @Override
  public Schedule<Estimate> schedule(Invocation invocation, Sweep sweep) {
    List<InstanceFiles> sizes = InstanceFiles.of(invocation);
    List<Arguments> points = new ArrayList<>();
    List<Study<Estimate>> studies = new ArrayList<>();
    for (Arguments point : sweep.points()) {
      for (InstanceFiles files : sizes) {
        points.add(files.describe(point));
        studies.add(new FileCapacityStudy(points.getLast(), files.rows(), files::read));
      }
    }
    return new Schedule<>(Sweep.recover(points, varying()), studies);
  }

  /** Each N has files of its own. */
  @Override
  public List<Option<?>> varying() {
    return List.of(Options.KAPPA, Options.N);
  }

  @Override
  public Set<String> derived() {
    return Set.of(FileCapacityStudy.AVAILABLE, FileCapacityStudy.CHECKSUM);
  }

  @Override
  public boolean readsFiles() {
    return true;
  }

  @Override
  public View<Estimate> view() {
    return new FileView();
  }

  /** Files have a rank, and no theory. */
  private static final class FileView extends CapacityView {
    @Override
    public Row findings(Row row, Result<Estimate> result) {
      return super.findings(row, result).putRank(result.study().facts().rank());
    }

    @Override
    public String heading(String name, Sweep sweep, List<Study<Estimate>> studies) {
      List<String> skip = new ArrayList<>(sweep.varied());
      skip.add(Options.INSTANCES.name());
      return Text.heading(name, studies.getFirst().parameters(), skip)
          + (studies.size() > 1 ? "; patterns per input" : "");
    }

    @Override
    public Figure figure(
        String title, Sweep sweep, List<Result<Estimate>> results, List<Row> rows) {
      return results.size() == 1
          ? curveFigure(title, sweep, results, rows)
          : SweepPlot.marksOnly(
              title, sweep, label(results.getFirst().estimate()), rows, "alpha", "stderr");
    }
  }
}
