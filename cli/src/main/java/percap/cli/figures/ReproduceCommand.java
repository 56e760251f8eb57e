package percap.cli.figures;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import percap.capacity.Capacity;
import percap.cli.Main;
import percap.cli.figures.Exhibit.Shown;
import percap.cli.options.Command;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.cli.plot.ImageFormat;
import percap.cli.study.Execution;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;

/** {@code percap reproduce}. */
public final class ReproduceCommand implements Command {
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
        .option("out", "DIR", "The folder to write to; required.")
        .flag("quick", "Use fewer and smaller instances.")
        .seed()
        .execution()
        .formats()
        .examples("--out figures", "borra-2 sequences --quick --out figures");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    long seed = given.seed(Capacity.DEFAULT_SEED);
    List<Exhibit<?>> exhibits =
        choose(new Exhibits(given.has("quick"), seed).all(), invocation.names);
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
            "percap reproduce" + (given.has("quick") ? " --quick" : "") + " --seed " + seed,
            exhibits);
    ImageFormat.requireFonts();

    int status = Main.ANSWERED;
    try (Execution execution = new Execution(invocation)) {
      for (Exhibit<?> exhibit : exhibits) {
        Row row = publish(exhibit, execution, gallery, folder);
        status = row.number("undecided") > 0 ? Main.UNDECIDED : status;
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
      Exhibit<E> exhibit, Execution execution, Gallery gallery, Path folder) throws IOException {
    List<E> estimates = new ArrayList<>();
    execution.run(exhibit.points().stream().map(exhibit.study()).toList(), estimates::add);
    Shown shown = exhibit.present().apply(estimates);
    List<Row> rows = new ArrayList<>();
    for (E estimate : estimates) {
      rows.add(exhibit.findings().apply(exhibit.points().get(rows.size()), estimate));
    }
    gallery.add(exhibit, shown, rows);
    return new Row()
        .put("name", exhibit.name())
        .put("figure", folder.resolve(exhibit.name() + ".png").toString())
        .put("points", estimates.size())
        .put("undecided", rows.stream().mapToLong(row -> (long) row.number("undecided")).sum())
        .put("largest_deviation", shown.deviation());
  }
}
