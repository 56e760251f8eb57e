package percap.cli.volume;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import percap.cli.options.CommandOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Sweep;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.PlotFile;
import percap.cli.plot.SweepPlot;
import percap.cli.study.Experiment;
import percap.cli.study.View;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.study.Study;
import percap.volume.Transfer;
import percap.volume.TransferEstimate;
import percap.volume.TransferForecast;

/** {@code percap transfer}. */
public final class TransferExperiment implements Experiment<TransferEstimate> {
  @Override
  public String name() {
    return "transfer";
  }

  @Override
  public void introduce(Syntax syntax) {
    syntax
        .description(
            "Learn one set, and find how many of a nearby set's patterns get another label.",
            "It predicts that for a typical solution and for the one of largest margin; with -n it measures too.")
        .examples(
            "--d-in 0.1 --alpha 1 -n 200",
            "--d-in 0.05,0.1,0.25 --alpha 0.1:1.9:0.2 --plot transfer.png");
  }

  @Override
  public String sample() {
    return "--d-in 0.25 --alpha 1 -n 8,16";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        Catalogue.D_IN,
        Options.ALPHA.described("The patterns learned for each input, below 2."),
        Options.N.described("Also measure, with this number of inputs."),
        Options.INPUTS.described("binary (default) or gaussian."),
        Options.SEED);
  }

  @Override
  public Study<TransferEstimate> study(Arguments point) {
    return Study.of(Transfer.read(point));
  }

  @Override
  public View<TransferEstimate> view() {
    return new TransferView();
  }

  /** Without N there is only the prediction. */
  @Override
  public OptionalInt answerAtOnce(Invocation invocation, Sweep sweep) throws IOException {
    if (invocation.has(Options.N)) {
      return OptionalInt.empty();
    }
    List<Row> rows = new ArrayList<>();
    for (Arguments point : sweep.points()) {
      rows.add(
          TransferView.putTheory(
              new Row().putOptions(question(point)), TransferForecast.read(point), List.of()));
    }
    for (String option :
        List.of("inputs", "instances", "precision", "out", "shard", "dry-run", "extrapolate")) {
      if (invocation.given.has(option)) {
        throw new BadParameter(option, "needs `n`, the number of inputs to measure with");
      }
    }
    if (sweep.varied().contains(Options.SEED.name())) {
      throw new BadParameter("seed", "needs `n`, the number of inputs to measure with");
    }
    if (invocation.has(CommandOptions.PLOT) && sweep.varied().isEmpty()) {
      throw new BadParameter("plot", "needs `n`, or a list or range, as in `alpha=0.1:1.9:0.1`");
    }
    Optional<PlotFile> plot = PlotFile.of(invocation);
    String heading = Text.heading(name(), question(sweep.points().getFirst()), sweep.varied());
    rows.forEach(
        Output.to(invocation, () -> TransferView.predictions(invocation.out, heading, sweep)));
    if (plot.isPresent()) {
      plot.get().draw(TransferView.curves(heading, SweepPlot.of(sweep).orElseThrow(), rows));
    }
    return OptionalInt.of(ExitStatus.ANSWERED);
  }

  private static Map<String, Object> question(Arguments point) {
    Map<String, Object> question = new LinkedHashMap<>();
    List.of("d-in", "alpha").forEach(option -> question.put(option, point.number(option)));
    return question;
  }
}
