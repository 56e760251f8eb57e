package percap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import percap.capacity.Capacity;
import percap.capacity.Estimate;
import percap.capacity.Evidence;
import percap.capacity.Plan;
import percap.cli.Exhibit.Shown;
import percap.cli.plot.ImageFormat;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.io.AtomicFile;

/** {@code percap reproduce}. */
final class ReproduceCommand implements Command {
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
            "borra-2, lopez-1, lopez-2, tuples, sequences or perceptron (default: all).")
        .option("out", "DIR", "The folder to write to.")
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
    List<Exhibit> exhibits = choose(new Exhibits(given.has("quick"), seed).all(), invocation.names);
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
            "percap reproduce" + (given.has("quick") ? " --quick" : "") + " --seed " + seed);
    ImageFormat.requireFonts();

    List<Exhibit> waiting = new ArrayList<>(exhibits);
    List<Estimate> estimates = new ArrayList<>();
    List<Estimate> all = new ArrayList<>();
    List<Plan> plans =
        exhibits.stream()
            .flatMap(exhibit -> exhibit.points().stream())
            .map(point -> new Plan(Capacity.read(point)))
            .toList();
    try (Execution execution = new Execution(invocation)) {
      execution.run(
          plans,
          estimate -> {
            estimates.add(estimate);
            all.add(estimate);
            if (estimates.size() == waiting.getFirst().points().size()) {
              output.accept(publish(waiting.removeFirst(), estimates, gallery, folder));
              estimates.clear();
            }
          });
    }
    return Execution.status(all);
  }

  private static List<Exhibit> choose(List<Exhibit> all, List<String> names) {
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

  private static Row publish(
      Exhibit exhibit, List<Estimate> estimates, Gallery gallery, Path folder) {
    Shown shown = exhibit.present().apply(estimates);
    List<Row> rows = new ArrayList<>();
    List<Row> times = new ArrayList<>();
    for (int k = 0; k < estimates.size(); k++) {
      Estimate estimate = estimates.get(k);
      rows.add(
          EstimateReport.findings(exhibit.points().get(k), estimate)
              .put("notes", estimate.notes()));
      if (estimate.evidence() instanceof Evidence.LearningTimes) {
        estimate
            .curve()
            .forEach(point -> times.add(EstimateReport.curveRow(new Row(), estimate, point)));
      }
    }
    try {
      List<String> tables = new ArrayList<>(List.of(writeTable(folder, exhibit.name(), rows)));
      if (!times.isEmpty()) {
        tables.add(writeTable(folder, exhibit.name() + "-inset", times));
      }
      for (ImageFormat format : ImageFormat.values()) {
        format.write(
            shown.figure().withTitle(exhibit.title()),
            folder.resolve(exhibit.name() + "." + format));
      }
      gallery.add(exhibit, shown, tables);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Row()
        .put("name", exhibit.name())
        .put("figure", folder.resolve(exhibit.name() + ".png").toString())
        .put("points", estimates.size())
        .put("largest_deviation", shown.deviation());
  }

  private static String writeTable(Path folder, String name, List<Row> rows) throws IOException {
    StringWriter text = new StringWriter();
    CsvTable.write(rows, text);
    AtomicFile.write(
        folder.resolve(name + ".csv"), out -> out.write(text.toString().getBytes(UTF_8)));
    return name + ".csv";
  }
}
