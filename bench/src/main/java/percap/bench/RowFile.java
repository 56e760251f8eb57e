package percap.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** The instances that every peer gets: little-endian doubles, with the labels folded in. */
final class RowFile {
  private RowFile() {}

  static List<DoubleBuffer> read(String file, int rows, int columns) throws IOException {
    DoubleBuffer all =
        ByteBuffer.wrap(Files.readAllBytes(Path.of(file)))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asDoubleBuffer();
    int size = rows * columns;
    return IntStream.range(0, all.limit() / size).mapToObj(i -> all.slice(i * size, size)).toList();
  }
}
