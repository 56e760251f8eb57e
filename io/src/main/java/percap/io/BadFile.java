package percap.io;

import java.nio.file.Path;

/** A file that cannot be used. The message names it, and the place in it where there is one. */
public final class BadFile extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  BadFile(Path file, String problem) {
    super(file + ": " + problem);
  }
}
