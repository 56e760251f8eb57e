package percap.io.data;

import java.nio.file.Path;
import percap.io.BadFile;
import percap.patterns.Samples;
import percap.run.Memory;

/** How large a file's values, and its arrays, may be. */
final class Limits {
  /** What {@link Samples} accepts. */
  static final double LARGEST = 1e100;

  /** The offsets, scales and statistics that each feature has. */
  private static final int COLUMN_BYTES = 128;

  private static final int MOST_ALONG_AN_AXIS = 1 << 30;

  private Limits() {}

  /** Refuses what the heap cannot hold. Call it before allocating. */
  static void reserve(Path file, String what, double bytes) {
    if (bytes > Memory.budget()) {
      throw new BadFile(
          file,
          "%s would need %s of memory, and %s may be used"
              .formatted(what, Memory.show((long) bytes), Memory.show(Memory.budget())));
    }
  }

  /** The same for a matrix that is held with {@code width} bytes an entry while it is packed. */
  static void reserve(Path file, long rows, long columns, int width) {
    String what = rows + " rows of " + columns + " features";
    double entries = (double) rows * (double) columns;
    double packed =
        width == 1 || width == 2 || width == 4
            ? entries * (width == 1 ? 1 : Float.BYTES) + Samples.mostBytes(rows, 0)
            : Samples.mostBytes(rows, columns);
    reserve(file, what, entries * width + packed + (double) columns * COLUMN_BYTES);
    if (Math.max(rows, columns) > MOST_ALONG_AN_AXIS) {
      throw new BadFile(file, what + " are too many; the limit is 2^30 of each");
    }
  }

  /** Why a value cannot be a feature, to follow its place. */
  static String objection(double value) {
    return Double.isFinite(value)
        ? "; values must lie within +-1e100"
        : ", where a finite number belongs; fill it in or remove the row";
  }
}
