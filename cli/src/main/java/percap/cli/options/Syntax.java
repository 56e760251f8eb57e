package percap.cli.options;

import java.util.ArrayList;
import java.util.List;
import percap.capacity.Capacity;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Builds a subcommand's options. All values stay text; the engine reads and checks them. */
public final class Syntax {
  private final CommandSpec spec = CommandSpec.create();
  private final List<String> footer = new ArrayList<>();

  public Syntax(String name) {
    spec.name(name).usageMessage().sortOptions(false).abbreviateSynopsis(true);
  }

  /** What stands before a parameter's name on the command line. */
  public static String prefix(String parameter) {
    if (parameter.equals("ensemble") || parameter.equals("name") || parameter.equals("data")) {
      return "the ";
    }
    return parameter.length() == 1 && !parameter.equals("c") ? "-" : "--";
  }

  public static OptionSpec help() {
    return OptionSpec.builder("-h", "--help")
        .usageHelp(true)
        .description("Show this help.")
        .build();
  }

  public Syntax description(String... paragraphs) {
    spec.usageMessage().description(paragraphs);
    return this;
  }

  public Syntax option(String name, String symbol, String description) {
    spec.addOption(
        OptionSpec.builder(prefix(name) + name)
            .type(String.class)
            .paramLabel(symbol)
            .description(description)
            .build());
    return this;
  }

  public Syntax flag(String name, String description) {
    spec.addOption(
        OptionSpec.builder("--" + name).type(boolean.class).description(description).build());
    return this;
  }

  /** The ensemble's name, the parameters of every ensemble, and N. */
  public Syntax ensemble() {
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .required(true)
            .type(String.class)
            .paramLabel("ENSEMBLE")
            .completionCandidates(Catalogue.ENTRIES.stream().map(Catalogue.Entry::name).toList())
            .description("One of those listed below.")
            .build());
    for (Option parameter : Catalogue.parameters()) {
      option(parameter.name(), parameter.symbol(), parameter.description());
    }
    footer.addAll(List.of("", "Ensembles, with their default inputs and their options:"));
    for (Catalogue.Entry entry : Catalogue.ENTRIES) {
      footer.add(
          "  " + entry.name() + " ".repeat(13 - entry.name().length()) + entry.description());
      StringBuilder options = new StringBuilder();
      for (Option parameter : entry.parameters()) {
        options.append(" --").append(parameter.name());
      }
      if (!options.isEmpty()) {
        footer.add(" ".repeat(14) + options);
      }
    }
    return option("inputs", "KIND", "binary or gaussian.")
        .option("n", "N", "The number of inputs.");
  }

  public Syntax kappa() {
    return option("kappa", "K", "The margin that every stability must exceed (default 0).");
  }

  public Syntax weights() {
    return option("weights", "KIND", "spherical (default), or binary, which takes binary inputs.");
  }

  /** For commands that enumerate binary weights. */
  public Syntax maxHours() {
    return option("max-hours", "H", "Refuse to enumerate binary weights for longer (default 24).");
  }

  /** The options of a {@code Weighing}. */
  public Syntax weighing() {
    return weights()
        .kappa()
        .option("beta", "B", "The inverse temperature (default: zero temperature).")
        .option("effort", "E", "Sample E times as long, for a smaller error (default 1).")
        .maxHours();
  }

  public Syntax sampling() {
    return option(
            "instances", "M", "How many instances (default " + Capacity.DEFAULT_INSTANCES + ").")
        .option("precision", "SE", "Take instances until the standard error is this small.");
  }

  public Syntax runFolder() {
    return option(
        "out", "DIR", "Store each instance here as it finishes. The same command resumes.");
  }

  public Syntax seed() {
    return option("seed", "S", "Fixes the patterns (default 1).");
  }

  /** For commands that run on all cores, possibly for long. */
  public Syntax execution() {
    return option("threads", "T", "Worker threads (default: the cores that may be used).")
        .flag("progress", "Write progress to stderr as plain lines, for a log.");
  }

  /** Positional arguments; {@code arity} is as in {@code 1..*}. */
  public Syntax names(String symbol, String arity, String description) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .index(arity.endsWith("*") || arity.startsWith("0") ? "*" : "0")
            .arity(arity)
            .required(!arity.startsWith("0"))
            .type(List.class)
            .auxiliaryTypes(String.class)
            .paramLabel(symbol)
            .description(description)
            .build());
    return this;
  }

  public Syntax curveAndFit() {
    return flag("curve", "Give the whole curve against the load, beside the exact law.")
        .flag("extrapolate", "Fit alpha + b/N over a sweep in -n.");
  }

  public Syntax plot() {
    return option("plot", "FILE", "Draw the result, to a .png or .svg file.");
  }

  public Syntax formats() {
    return flag("json", "Write one JSON object a line.").flag("csv", "Write a table.");
  }

  public Syntax sweeps() {
    footer.addAll(
        List.of(
            "",
            "A model's numeric options and -n take a list (0.1,0.3) or an inclusive range",
            "(0:1:0.1), and give a row for each combination."));
    return this;
  }

  public Syntax examples(String... arguments) {
    footer.addAll(List.of("", "Examples:"));
    for (String example : arguments) {
      footer.add("  percap " + spec.name() + " " + example);
    }
    return this;
  }

  public CommandSpec finish() {
    flag("debug", "Show a stack trace on failure.");
    spec.addOption(help());
    spec.usageMessage().footer(footer.toArray(String[]::new));
    return spec;
  }
}
