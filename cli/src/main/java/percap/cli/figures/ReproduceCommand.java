package percap.cli.figures;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import percap.cli.figures.Exhibit.Shown;
import percap.cli.options.Command;
import percap.cli.options.CommandOptions;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.ImageFormat;
import percap.cli.study.Execution;
import percap.cli.study.Experiment;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.study.Result;

/** {@code percap reproduce}. */
public final class ReproduceCommand implements Command {
  private static final Option<Boolean> QUICK =
      Option.flag("quick", "Use fewer and smaller instances.");

  @Override
  public String name() {
    return "reproduce";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Measure and draw the papers' figures, each with its data, all in one index.html.")
        .names(
            "NAME",
            "0..*",
            "borra-2, lopez-1, lopez-2, tuples, sequences, perceptron, omega, binary or transfer (default: all).")
        .options(
            CommandOptions.OUT.described("The folder to write to; required."),
            QUICK,
            Options.SEED.single())
        .execution()
        .formats()
        .examples("--out figures", "borra-2 sequences --quick --out figures");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    long seed = Options.SEED.read(given);
    List<Exhibit<?>> exhibits =
        choose(new Exhibits(QUICK.read(given), seed).all(), invocation.names);
    Consumer<Row> output =
        Output.to(
            invocation,
            () ->
                row ->
                    Text.line(
                        invocation.out,
                        String.valueOf(row.values.get("name")),
                        "largest deviation "
                            + Text.decimals(row.number("largest_deviation"), 1)
                            + " standard errors; "
                            + row.values.get("figure")));
    Path folder = invocation.outputFolder("out");
    Gallery gallery =
        new Gallery(
            folder,
            "percap reproduce" + (QUICK.read(given) ? " --quick" : "") + " --seed " + seed,
            exhibits);
    ImageFormat.requireFonts();

    int status = ExitStatus.ANSWERED;
    try (Execution execution = new Execution(invocation)) {
      for (Exhibit<?> exhibit : exhibits) {
        Row row = publish(invocation, exhibit, execution, gallery, folder);
        status = row.number("undecided") > 0 ? ExitStatus.UNDECIDED : status;
        output.accept(row);
      }
    }
    return status;
  }

  private static List<Exhibit<?>> choose(List<Exhibit<?>> all, List<String> names) {
    List<String> known = all.stream().map(Exhibit::name).toList();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new BadParameter(
            "name", "is '" + name + "'; choose from " + String.join(", ", known));
      }
    }
    return all.stream()
        .filter(exhibit -> names.isEmpty() || names.contains(exhibit.name()))
        .toList();
  }

  private static <E> Row publish(
      Invocation invocation, Exhibit<E> exhibit, Execution execution, Gallery gallery, Path folder)
      throws IOException {
    Experiment<E> experiment = exhibit.experiment();
    List<Result<E>> results = new ArrayList<>();
    execution.run(
        experiment.name(), exhibit.points().stream().map(experiment::study).toList(), results::add);
    Shown shown = exhibit.present().apply(results);
    List<Row> rows = Exhibit.rows(experiment, exhibit.points(), results);
    rows.forEach(row -> Output.spelled(invocation, row));
    gallery.add(exhibit, shown, rows);
    return new Row()
        .put("name", exhibit.name())
        .put("figure", folder.resolve(exhibit.name() + ".png").toString())
        .put("points", results.size())
        .put("undecided", rows.stream().mapToLong(row -> (long) row.number("undecided")).sum())
        .put("largest_deviation", shown.deviation());
  }
}
