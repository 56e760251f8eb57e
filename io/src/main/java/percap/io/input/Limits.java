package percap.io.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import percap.internal.packing.PackedRows;
import percap.internal.work.Memory;
import percap.io.BadFile;
import percap.io.text.Line;

/** How much of a file may be held in memory. */
public final class Limits {
  /** The offsets, scales and statistics that each feature has. */
  private static final int COLUMN_BYTES = 128;

  private static final int MOST_ALONG_AN_AXIS = 1 << 30;

  private Limits() {}

  /** Refuses what the heap cannot hold. Call it before allocating. */
  public static void reserve(Path file, String what, double bytes) {
    if (bytes > Memory.budget()) {
      throw new BadFile(
          file,
          "%s would need %s of memory, and %s may be used"
              .formatted(what, Memory.show((long) bytes), Memory.show(Memory.budget())));
    }
  }

  /** The same for a matrix that is held with {@code width} bytes an entry while it is packed. */
  public static void reserve(Path file, long rows, long columns, int width) {
    String what = rows + " rows of " + columns + " features";
    double entries = (double) rows * (double) columns;
    double packed =
        width == 1 || width == 2 || width == 4
            ? entries * (width == 1 ? 1 : Float.BYTES) + PackedRows.mostBytes(rows, 0)
            : PackedRows.mostBytes(rows, columns);
    reserve(file, what, entries * width + packed + (double) columns * COLUMN_BYTES);
    if (Math.max(rows, columns) > MOST_ALONG_AN_AXIS) {
      throw new BadFile(file, what + " are too many; the limit is 2^30 of each");
    }
  }

  /** Holds all the lines of a file. */
  public static List<Line> all(Path file, Iterator<Line> lines) {
    List<Line> all = new ArrayList<>();
    double bytes = 0;
    while (lines.hasNext()) {
      all.add(lines.next());
      bytes += all.getLast().bytes();
      reserve(file, "its text", 2 * bytes);
    }
    return all;
  }
}
