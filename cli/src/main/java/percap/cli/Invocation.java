package percap.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import percap.ensemble.Arguments;
import percap.ensemble.BadParameter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** One run of a subcommand: what was typed, and where to write. */
final class Invocation {
  private static final int MOST_THREADS = 4096;

  /** Options by name, without their dashes, and the ensemble's name under {@code ensemble}. */
  final Arguments given;

  final PrintWriter out;
  final PrintWriter err;

  Invocation(ParseResult parsed, PrintWriter out, PrintWriter err) {
    Map<String, String> values = new HashMap<>();
    for (OptionSpec option : parsed.matchedOptions()) {
      Object value = option.getValue();
      values.put(option.longestName().replaceFirst("^--?", ""), value.toString());
    }
    if (parsed.matchedPositionalValue(0, (Object) null) instanceof String ensemble) {
      values.put("ensemble", ensemble);
    }
    this.given = new Arguments(values);
    this.out = out;
    this.err = err;
  }

  /**
   * A pool of {@code --threads} workers. They are daemons, so a failed run need not wait for them.
   */
  ForkJoinPool pool() {
    return given.has("threads")
        ? new ForkJoinPool(given.whole("threads", 1, MOST_THREADS))
        : new ForkJoinPool();
  }

  /** The file that an option names, once it is clear that it can be written. */
  Path outputFile(String option) {
    Path file = Path.of(given.text(option));
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new BadParameter(option, "is " + file + ", a folder; name a file");
    }
    if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
      throw new BadParameter(
          option, "is " + file + ", but " + folder + " is not a folder that can be written to");
    }
    return file;
  }

  /** The format, of those named by their endings, that an option's file name asks for. */
  <F> F format(String option, List<F> formats) {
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
