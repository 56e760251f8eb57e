package percap.io.array;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A binary file whose arrays have been listed.
 *
 * @param format what messages call its format
 */
public record ArrayFile(String format, ArrayNames names) {
  public ArrayFile(Path file, String format, List<Array> arrays) {
    this(format, new ArrayNames(file, arrays, List.of(), Map.of()));
  }
}
