package percap.cli.options;

/** What a command's exit status means. */
public final class ExitStatus {
  public static final int ANSWERED = 0;
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;
  public static final int UNDECIDED = 3;

  /** What a shell reports of a program that SIGPIPE has ended. */
  public static final int READER_LEFT = 141;

  private ExitStatus() {}
}
