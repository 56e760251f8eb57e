package percap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import percap.cli.data.SeparableCommand;
import percap.cli.ensemble.GenerateCommand;
import percap.cli.ensemble.TheoryCommand;
import percap.cli.figures.ReproduceCommand;
import percap.cli.options.Command;
import percap.cli.options.ExitStatus;
import percap.cli.options.Invocation;
import percap.cli.options.Spelling;
import percap.cli.options.Syntax;
import percap.cli.output.ClosedPipe;
import percap.cli.output.Output;
import percap.cli.output.StandardOutput;
import percap.cli.proof.VerifyCommand;
import percap.cli.study.Experiment;
import percap.cli.study.MergeCommand;
import percap.cli.study.StudyCommand;
import percap.cli.volume.CompareCommand;
import percap.ensemble.BadParameter;
import percap.internal.kernel.Kernels;
import percap.internal.study.TaskExecutor;
import percap.internal.work.TooLarge;
import percap.io.BadFile;
import percap.io.Version;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code percap} command: picks a subcommand, and turns failures into one line and a status.
 */
public final class Main {
  private static final List<Command> COMMANDS = allCommands();

  private Main() {}

  public static void main(String[] args) {
    runAndExit(args, Invocation::openLocalExecutor);
  }

  /** Runs a command line on the workers that {@code executor} makes. */
  public static void runAndExit(String[] args, Function<Invocation, TaskExecutor> executor) {
    System.setProperty("java.awt.headless", "true");
    // Loading the Vector API takes as long as reading the command line, so both run at once.
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
      Thread.ofPlatform().daemon().start(() -> Kernels.floats(0));
    }
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    System.exit(run(args, new StandardOutput(), err, false, executor));
  }

  /** Runs a command line in a JVM that goes on living, and returns its exit status. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    return run(args, out, err, false);
  }

  /** The same. With {@code keywords}, messages spell parameters as Python's keywords. */
  public static int run(String[] args, PrintWriter out, PrintWriter err, boolean keywords) {
    return run(args, out, err, keywords, Invocation::openLocalExecutor);
  }

  /** The names of all commands. */
  public static List<String> commands() {
    return COMMANDS.stream().map(Command::name).toList();
  }

  /** A message of the engine, with the parameters that it names spelled as Python's keywords. */
  public static String withKeywords(String message) {
    return new Spelling(true, Main::isOption).of(message);
  }

  static int run(
      String[] args,
      PrintWriter out,
      PrintWriter err,
      boolean keywords,
      Function<Invocation, TaskExecutor> executor) {
    Spelling spelling = new Spelling(keywords, Main::isOption);
    try {
      ParseResult parsed = parser(named(args)).parseArgs(args);
      int status =
          dispatch(parsed, out, err, last -> new Invocation(last, out, err, spelling, executor));
      Output.flush(out);
      return status;
    } catch (ClosedPipe _) {
      return ExitStatus.READER_LEFT;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      err.println("percap: " + explain(e, spelling));
      if (List.of(args).contains("--debug")) {
        e.printStackTrace(err);
      }
      return e instanceof BadParameter
              || e instanceof BadFile
              || e instanceof InvalidPathException
              || e instanceof TooLarge
              || e instanceof ParameterException
          ? ExitStatus.BAD_INPUT
          : ExitStatus.FAILED;
    } finally {
      err.flush();
    }
  }

  private static int dispatch(
      ParseResult parsed,
      PrintWriter out,
      PrintWriter err,
      Function<ParseResult, Invocation> invocation)
      throws IOException {
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isVersionHelpRequested()) {
      out.println("percap " + Version.NUMBER);
      return ExitStatus.ANSWERED;
    }
    if (parsed.isUsageHelpRequested() || last.isUsageHelpRequested()) {
      last.commandSpec().commandLine().usage(out, CommandLine.Help.Ansi.OFF);
      return ExitStatus.ANSWERED;
    }
    for (Command command : COMMANDS) {
      if (command.name().equals(last.commandSpec().name())) {
        return command.run(invocation.apply(last));
      }
    }
    parsed.commandSpec().commandLine().usage(err, CommandLine.Help.Ansi.OFF);
    return ExitStatus.BAD_INPUT;
  }

  private static List<Command> allCommands() {
    List<Command> commands = new ArrayList<>();
    for (Experiment<?> experiment : Experiments.ALL) {
      commands.add(new StudyCommand<>(experiment));
    }
    commands.addAll(
        List.of(
            new MergeCommand(Experiments::named),
            new VerifyCommand(),
            new SeparableCommand(),
            new CompareCommand(),
            new TheoryCommand(),
            new GenerateCommand(),
            new ReproduceCommand(),
            new CompletionCommand()));
    return List.copyOf(commands);
  }

  /** Only the command that is run need be declared, which shortens the start. */
  private static List<Command> named(String[] args) {
    for (Command command : COMMANDS) {
      if (args.length > 0 && command.name().equals(args[0])) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  private static boolean isOption(String name) {
    return Known.OPTIONS.contains(name);
  }

  /** The options of all commands, which are gathered when a message first names one. */
  private static final class Known {
    static final Set<String> OPTIONS =
        parser().getSubcommands().values().stream()
            .flatMap(command -> command.getCommandSpec().options().stream())
            .map(option -> option.longestName().replaceFirst("^--?", ""))
            .collect(Collectors.toUnmodifiableSet());
  }

  static CommandLine parser() {
    return parser(COMMANDS);
  }

  // The model is built by calls: reading annotations would add a tenth of a second to every run.
  private static CommandLine parser(List<Command> commands) {
    CommandSpec root = CommandSpec.create().name("percap");
    root.usageMessage()
        .description("How many correlated patterns can a perceptron store?")
        .footer(
            "",
            "Example:",
            "  percap capacity distance --d-in 0.1 --d-out 0 -n 200 --instances 1000",
            "",
            "Exit status: 0 answered, 2 bad input, 3 undecided, 1 anything else.");
    root.addOption(Syntax.help());
    root.addOption(
        OptionSpec.builder("-V", "--version")
            .versionHelp(true)
            .description("Show the version.")
            .build());
    for (Command command : commands) {
      Syntax syntax = new Syntax(command.name());
      command.declare(syntax);
      root.addSubcommand(command.name(), syntax.finish());
    }
    return new CommandLine(root).setExpandAtFiles(false);
  }

  private static String explain(Throwable failure, Spelling spelling) {
    return switch (failure) {
      case BadParameter e -> spelling.of(e);
      case BadFile e -> spelling.of(String.valueOf(e.getMessage()));
      case InvalidPathException e ->
          "%s is not a file name in this locale's charset, %s; choose another locale, as in LC_ALL=C.UTF-8"
              .formatted(BadFile.printable(e.getInput()), System.getProperty("native.encoding"));
      case TooLarge e ->
          e.getMessage()
              + "; use a smaller problem, or a larger heap, as in PERCAP_JAVA_OPTS=-Xmx16g";
      case ParameterException e -> {
        List<String> near =
            e instanceof UnmatchedArgumentException unknown ? unknown.getSuggestions() : List.of();
        yield e.getMessage()
            + (near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?")
            + " (see '"
            + e.getCommandLine().getCommandSpec().qualifiedName()
            + " --help')";
      }
      case UncheckedIOException e ->
          explain(e.getCause() == null ? new IOException() : e.getCause(), spelling);
      case IOException e -> "input or output failed: " + e.getMessage();
      case OutOfMemoryError _ ->
          spelling.of("out of memory; use fewer `threads`, a smaller problem, or more memory");
      default -> failure + " (run again with --debug to see where)";
    };
  }
}
