package percap.cli.options;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import percap.internal.options.Option;
import percap.internal.study.TaskExecutor;
import percap.io.data.ParameterFiles;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One run of a subcommand: what was typed, and where to write. */
public final class Invocation {
  /** Options by name, without their dashes, and the ensemble's name under {@code ensemble}. */
  public final Arguments given;

  /** The positional arguments of a command that takes any number. */
  public final List<String> names;

  public final PrintWriter out;
  public final PrintWriter err;
  public final Spelling spelling;
  private final Function<Invocation, TaskExecutor> executor;

  public Invocation(
      ParseResult parsed,
      PrintWriter out,
      PrintWriter err,
      Spelling spelling,
      Function<Invocation, TaskExecutor> executor) {
    Map<String, String> values = new HashMap<>();
    for (OptionSpec option : parsed.matchedOptions()) {
      Object value = option.getValue();
      values.put(option.longestName().replaceFirst("^--?", ""), value.toString());
    }
    Object positional = parsed.matchedPositionalValue(0, (Object) null);
    if (positional instanceof String ensemble) {
      values.put("ensemble", ensemble);
    }
    names =
        positional instanceof List<?> list
            ? list.stream().map(String::valueOf).toList()
            : List.of();
    this.given = ParameterFiles.inline(new Arguments(values));
    this.out = out;
    this.err = err;
    this.spelling = spelling;
    this.executor = executor;
  }

  public boolean has(Option<?> option) {
    return option.isIn(given);
  }

  /** Starts the workers that do a study's tasks. */
  public TaskExecutor openExecutor() {
    return executor.apply(this);
  }

  /** Starts workers on this machine. */
  public TaskExecutor openLocalExecutor() {
    return new TaskExecutor.Local(new ForkJoinPool(localThreads()));
  }

  /** The threads to use on this machine. */
  public int localThreads() {
    return CommandOptions.THREADS.find(given).orElse(Runtime.getRuntime().availableProcessors());
  }

  /** The folder that an option names, made if need be. */
  public Path outputFolder(String option) {
    Path folder = Path.of(given.text(option));
    try {
      if (Files.isWritable(Files.createDirectories(folder))) {
        return folder;
      }
    } catch (IOException _) {
      // The message below covers it.
    }
    throw new BadParameter(
        option, "is " + folder + ", which is not a folder that can be written to");
  }

  /** The format, of those named by their endings, that an option's file name asks for. */
  public <F> F format(String option, List<F> formats) {
    String name = given.text(option);
    for (F format : formats) {
      if (name.toLowerCase(Locale.ROOT).endsWith("." + format)) {
        return format;
      }
    }
    List<String> endings = formats.stream().map(format -> "." + format).toList();
    throw new BadParameter(
        option, "is " + name + "; it must end in " + String.join(" or ", endings));
  }
}
