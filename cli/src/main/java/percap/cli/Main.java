package percap.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import percap.cli.capacity.CapacityExperiment;
import percap.cli.capacity.ThresholdExperiment;
import percap.cli.data.ManifoldExperiment;
import percap.cli.data.SeparableCommand;
import percap.cli.ensemble.GenerateCommand;
import percap.cli.ensemble.TheoryCommand;
import percap.cli.figures.ReproduceCommand;
import percap.cli.options.Command;
import percap.cli.options.Invocation;
import percap.cli.options.Syntax;
import percap.cli.output.ClosedPipe;
import percap.cli.output.Output;
import percap.cli.output.StandardOutput;
import percap.cli.proof.VerifyCommand;
import percap.cli.study.MergeCommand;
import percap.cli.volume.CompareCommand;
import percap.cli.volume.TransferExperiment;
import percap.cli.volume.VolumeExperiment;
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
  public static final int ANSWERED = 0;
  public static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  public static final int UNDECIDED = 3;

  /** What a shell reports of a program that SIGPIPE has ended. */
  private static final int READER_LEFT = 141;

  private static final List<Command> COMMANDS =
      List.of(
          new CapacityExperiment(),
          new MergeCommand(),
          new VerifyCommand(),
          new SeparableCommand(),
          new TheoryCommand(),
          new ManifoldExperiment(),
          new VolumeExperiment(),
          new CompareCommand(),
          new TransferExperiment(),
          new ThresholdExperiment(),
          new GenerateCommand(),
          new ReproduceCommand(),
          new CompletionCommand());

  private Main() {}

  public static void main(String[] args) {
    runAndExit(args, TaskExecutor.Local::of);
  }

  /** Runs a command line on the workers that {@code workforce} makes, given {@code --threads}. */
  public static void runAndExit(String[] args, Function<OptionalInt, TaskExecutor> workforce) {
    System.setProperty("java.awt.headless", "true");
    // Loading the Vector API takes as long as reading the command line, so both run at once.
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
      Thread.ofPlatform().daemon().start(() -> Kernels.floats(0));
    }
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    System.exit(run(args, new StandardOutput(), err, workforce));
  }

  /** Runs a command line in a JVM that goes on living, and returns its exit status. */
  public static int run(String[] args, PrintWriter out, PrintWriter err) {
    return run(args, out, err, TaskExecutor.Local::of);
  }

  /** Runs a command line, and returns its exit status. */
  static int run(
      String[] args,
      PrintWriter out,
      PrintWriter err,
      Function<OptionalInt, TaskExecutor> workforce) {
    try {
      int status = dispatch(parser().parseArgs(args), out, err, workforce);
      Output.flush(out);
      return status;
    } catch (ClosedPipe _) {
      return READER_LEFT;
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      err.println("percap: " + explain(e));
      if (List.of(args).contains("--debug")) {
        e.printStackTrace(err);
      }
      return e instanceof BadParameter
              || e instanceof BadFile
              || e instanceof InvalidPathException
              || e instanceof TooLarge
              || e instanceof ParameterException
          ? BAD_INPUT
          : FAILED;
    } finally {
      err.flush();
    }
  }

  private static int dispatch(
      ParseResult parsed,
      PrintWriter out,
      PrintWriter err,
      Function<OptionalInt, TaskExecutor> workforce)
      throws IOException {
    ParseResult last = parsed.hasSubcommand() ? parsed.subcommand() : parsed;
    if (parsed.isVersionHelpRequested()) {
      out.println("percap " + Version.NUMBER);
      return ANSWERED;
    }
    if (parsed.isUsageHelpRequested() || last.isUsageHelpRequested()) {
      last.commandSpec().commandLine().usage(out, CommandLine.Help.Ansi.OFF);
      return ANSWERED;
    }
    for (Command command : COMMANDS) {
      if (command.name().equals(last.commandSpec().name())) {
        return command.run(new Invocation(last, out, err, workforce));
      }
    }
    parsed.commandSpec().commandLine().usage(err, CommandLine.Help.Ansi.OFF);
    return BAD_INPUT;
  }

  // The model is built by calls: reading annotations would add a tenth of a second to every run.
  static CommandLine parser() {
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
    for (Command command : COMMANDS) {
      Syntax syntax = new Syntax(command.name());
      command.declare(syntax);
      root.addSubcommand(command.name(), syntax.finish());
    }
    return new CommandLine(root).setExpandAtFiles(false);
  }

  private static String explain(Throwable failure) {
    return switch (failure) {
      case BadParameter e -> Syntax.prefix(e.parameter()) + e.getMessage();
      case BadFile e -> String.valueOf(e.getMessage());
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
          explain(e.getCause() == null ? new IOException() : e.getCause());
      case IOException e -> "input or output failed: " + e.getMessage();
      case OutOfMemoryError _ ->
          "out of memory; use fewer --threads, a smaller problem, or more memory";
      default -> failure + " (run again with --debug to see where)";
    };
  }
}
