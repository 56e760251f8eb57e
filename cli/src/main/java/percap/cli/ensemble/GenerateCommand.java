package percap.cli.ensemble;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Consumer;
import percap.cli.options.Command;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.Output;
import percap.cli.output.Row;
import percap.cli.output.Text;
import percap.ensemble.Arguments;
import percap.ensemble.Inputs;
import percap.ensemble.Realisation;
import percap.internal.matrix.PatternMatrix;
import percap.internal.options.Budget;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import percap.internal.options.Options;
import percap.internal.work.Memory;
import percap.io.output.OutputFile;
import percap.io.output.PatternFormat;
import percap.patterns.Patterns;

/** {@code percap generate}. */
public final class GenerateCommand implements Command {
  /** For each input of the row that is being drawn, or being turned into text. */
  private static final long ROW_BYTES = 128;

  private static final Option<Integer> COUNT =
      Option.whole("count", "P", 1, Realisation.MOST_PATTERNS, "How many, in the ensemble's unit.");
  private static final Option<Integer> INSTANCE =
      Option.whole("instance", "I", 0, Integer.MAX_VALUE, "Which instance, from 0 (default 0).")
          .orElse(0);
  private static final Option<String> FILE =
      Option.text("o", "FILE", "The .npy or .csv file to write.");

  @Override
  public String name() {
    return "generate";
  }

  @Override
  public void declare(Syntax syntax) {
    syntax
        .description(
            "Write the patterns of one instance, as capacity sees them.",
            "A row is a pattern's inputs and then its label.")
        .ensemble()
        .options(
            Catalogue.options(COUNT, INSTANCE, Options.SEED, FILE).stream()
                .<Option<?>>map(Option::single)
                .toList())
        .formats()
        .examples(
            "independent -n 100 --count 200 -o patterns.npy",
            "distance --d-in 0.1 --d-out 0.5 -n 50 --count 40 -o pairs.csv");
  }

  @Override
  public int run(Invocation invocation) throws IOException {
    Arguments given = invocation.given;
    Realisation realisation = Catalogue.read(given).at(Options.N.read(given));
    int count = given.whole("count", 1, realisation.mostUnits());
    int instance = INSTANCE.read(given);
    long seed = Options.SEED.read(given);
    PatternFormat format = invocation.format("o", List.of(PatternFormat.values()));
    Path file = Path.of(FILE.read(given));
    OutputFile written = new OutputFile(file, name(), OutputFile.NO_SIGNATURE);
    written.requireWritable();
    int rows = count * realisation.ensemble().unit().patterns();
    requireMemory(realisation, count, rows);

    SequencedMap<String, Object> description = Catalogue.describe(realisation.ensemble());
    description.put("n", realisation.dimension());
    description.put("seed", seed);
    description.put("instance", instance);
    description.put("count", count);
    Consumer<Row> summary =
        row -> {
          invocation.out.println(Text.heading(name(), description, List.of()));
          Text.line(invocation.out, "wrote", rows + " rows, each with its label last, to " + file);
          Text.notes(invocation.out, row.notes());
        };
    Consumer<Row> output = Output.to(invocation, () -> summary);

    Patterns patterns = realisation.draw(seed, instance, count);
    written.write(out -> format.write(patterns, out));
    output.accept(
        new Row()
            .putOptions(description)
            .put("rows", rows)
            .put("file", file.toString())
            .put("notes", realisation.notes()));
    return ExitStatus.ANSWERED;
  }

  private static void requireMemory(Realisation realisation, int count, int rows) {
    boolean binary = realisation.ensemble().inputs() == Inputs.BINARY;
    long bytes =
        PatternMatrix.bytes(rows, realisation.dimension(), binary)
            + ROW_BYTES * realisation.dimension();
    Budget.requireMemory(
        "count",
        "is " + count + ", which at this N needs",
        bytes,
        Memory.budget(),
        () -> "a smaller one");
  }
}
