package percap.io;

import java.nio.file.Path;

/** A file that cannot be used. The message names it, and the place in it where there is one. */
public final class BadFile extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** The message must name the files. */
  public BadFile(String message) {
    super(message);
  }

  BadFile(Path file, String problem) {
    this(file + ": " + problem);
  }
}
