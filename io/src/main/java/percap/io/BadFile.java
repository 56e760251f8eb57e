package percap.io;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A file that cannot be used. The message names it, and the place in it where there is one. */
public final class BadFile extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  private static final int MOST_LISTED = 12;

  /** The message without its advice. */
  private final String statement;

  /** The message must name the files. */
  public BadFile(String message) {
    this(message, message);
  }

  private BadFile(String message, String statement) {
    super(message);
    this.statement = statement;
  }

  public BadFile(Path file, String problem) {
    this(file + ": " + problem);
  }

  /** This refusal with a remedy that uses the options of reading data, which some files lack. */
  public BadFile advising(String advice) {
    return new BadFile(getMessage() + "; " + advice, statement);
  }

  /** This refusal for a file that has no such options. */
  public BadFile withoutAdvice() {
    return new BadFile(statement);
  }

  /** The message without the name of that file. */
  public String problem(Path file) {
    String message = String.valueOf(getMessage());
    return message.startsWith(file + ": ") ? message.substring((file + ": ").length()) : message;
  }

  /** A piece of a file, in quotes, short and safe enough to stand in a one-line message. */
  public static String quote(String text) {
    return "'" + printable(text.length() > 40 ? text.substring(0, 40) + "..." : text) + "'";
  }

  /** The first few names, fit for a message. */
  public static String listed(List<String> names) {
    return names.stream()
            .limit(MOST_LISTED)
            .map(BadFile::quote)
            .map(quoted ->
                quoted.matches("'[^\\s,]+'") ? quoted.substring(1, quoted.length() - 1) : quoted)
            .collect(Collectors.joining(", "))
        + (names.size() > MOST_LISTED ? " and " + (names.size() - MOST_LISTED) + " more" : "");
  }

  /** Text without the characters that would break a line or steer a terminal. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
  }
}
