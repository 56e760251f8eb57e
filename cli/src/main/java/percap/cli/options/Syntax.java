package percap.cli.options;

import java.util.ArrayList;
import java.util.List;
import percap.internal.options.Catalogue;
import percap.internal.options.Option;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Builds a subcommand's options. Values stay text until their {@link Option} reads them. */
public final class Syntax {
  private final CommandSpec spec = CommandSpec.create();
  private final List<String> footer = new ArrayList<>();
  private final List<String> examples = new ArrayList<>();
  private final List<String> swept = new ArrayList<>();

  public Syntax(String name) {
    spec.name(name).usageMessage().sortOptions(false).abbreviateSynopsis(true);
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

  public Syntax options(Option<?>... options) {
    return options(List.of(options));
  }

  public Syntax options(List<Option<?>> options) {
    for (Option<?> option : options) {
      OptionSpec.Builder builder =
          OptionSpec.builder(Spelling.flag(option.name())).description(option.description());
      spec.addOption(
          option.form() == Option.Form.FLAG
              ? builder.type(boolean.class).build()
              : builder.type(String.class).paramLabel(option.symbol()).build());
      if (option.isSwept()) {
        swept.add(Spelling.flag(option.name()));
      }
    }
    return this;
  }

  /** The ensemble's name, with a list of all. Their options are {@link Catalogue#options}. */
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
    footer.addAll(List.of("", "Ensembles, with their default inputs and their options:"));
    for (Catalogue.Entry entry : Catalogue.ENTRIES) {
      footer.add(
          "  " + entry.name() + " ".repeat(13 - entry.name().length()) + entry.description());
      StringBuilder options = new StringBuilder();
      for (Option<?> parameter : entry.parameters()) {
        options.append(" --").append(parameter.name());
      }
      if (!options.isEmpty()) {
        footer.add(" ".repeat(14) + options);
      }
    }
    return this;
  }

  /** For commands that run on all cores, possibly for long. */
  public Syntax execution() {
    return options(CommandOptions.THREADS, CommandOptions.PROGRESS);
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

  public Syntax formats() {
    return options(CommandOptions.JSON, CommandOptions.CSV);
  }

  public Syntax examples(String... arguments) {
    examples.addAll(List.of("", "Examples:"));
    for (String example : arguments) {
      examples.add("  percap " + spec.name() + " " + example);
    }
    return this;
  }

  public CommandSpec finish() {
    if (!swept.isEmpty()) {
      footer.add("");
      footer.add(
          "These take a list (0.1,0.3) or an inclusive range (0:1:0.1), and give a row for each combination: "
              + String.join(", ", swept)
              + ".");
    }
    footer.addAll(examples);
    options(Option.flag("debug", "Show a stack trace on failure."));
    spec.addOption(help());
    spec.usageMessage().footer(footer.toArray(String[]::new));
    return spec;
  }
}
