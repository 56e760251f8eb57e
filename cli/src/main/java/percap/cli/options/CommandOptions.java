package percap.cli.options;

import percap.internal.options.Option;

/** The options that say how a command runs and where it writes. They change no result. */
public final class CommandOptions {
  public static final Option<Integer> THREADS =
      Option.whole(
          "threads", "T", 1, 4096, "Worker threads (default: the cores that may be used).");
  public static final Option<Boolean> PROGRESS =
      Option.flag("progress", "Write progress to stderr as plain lines, for a log.");
  public static final Option<Boolean> JSON = Option.flag("json", "Write one JSON object a line.");
  public static final Option<Boolean> CSV = Option.flag("csv", "Write a table.");
  public static final Option<String> PLOT =
      Option.text("plot", "FILE", "Draw the result, to a .png or .svg file.");
  public static final Option<Boolean> CURVE =
      Option.flag("curve", "Give the whole curve against the load, beside any exact law.");
  public static final Option<Boolean> EXTRAPOLATE =
      Option.flag("extrapolate", "Fit the result plus b/N over several values of N.");
  public static final Option<String> OUT =
      Option.text(
          "out", "DIR", "Store each instance here as it finishes. The same command resumes.");
  public static final Option<String> PROOFS =
      Option.text("proofs", "DIR", "Write each instance's proofs here, for verify to check.");
  public static final Option<Boolean> DRY_RUN =
      Option.flag("dry-run", "Show the memory and a rough time, and stop.");

  private CommandOptions() {}
}
