package percap.io;

import java.nio.file.Path;

/** A file that cannot be used. The message names it, and the place in it where there is one. */
public final class BadFile extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** The message must name the files. */
  public BadFile(String message) {
    super(message);
  }

  public BadFile(Path file, String problem) {
    this(file + ": " + problem);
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

  /** Text without the characters that would break a line or steer a terminal. */
  public static String printable(String text) {
    return text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", "?");
  }
}
