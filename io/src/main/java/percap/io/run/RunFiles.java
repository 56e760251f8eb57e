package percap.io.run;

import java.nio.file.Files;
import java.nio.file.Path;

/** Tells other writers which paths belong to a run. */
public final class RunFiles {
  private RunFiles() {}

  /** Whether a run keeps its records at this path, although it may have none yet. */
  public static boolean isRecords(Path file) {
    return Records.FILE.equalsIgnoreCase(String.valueOf(file.getFileName()))
        && Files.exists(file.resolveSibling(RunDescription.FILE));
  }
}
