package percap.internal.records;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32C;
import percap.patterns.Samples;

/** Tells one set of a user's data from another. Run folders store it, so it must never change. */
public final class Checksum {
  private Checksum() {}

  /** Of the rows' values, each followed by its label. */
  public static String of(Samples samples, int[] labels) {
    CRC32C sum = new CRC32C();
    double[] row = new double[samples.dimension() + 1];
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * row.length);
    for (int i = 0; i < labels.length; i++) {
      samples.row(i, row);
      row[row.length - 1] = labels[i];
      // Storages differ in the sign that they give to 0.
      Arrays.setAll(row, j -> row[j] + 0.0);
      bytes.asDoubleBuffer().put(row);
      sum.update(bytes.array());
    }
    return show(sum);
  }

  /** Of several sets, in this order. */
  public static String of(List<String> checksums) {
    CRC32C sum = new CRC32C();
    checksums.forEach(part -> sum.update(part.getBytes(StandardCharsets.US_ASCII)));
    return show(sum);
  }

  private static String show(CRC32C sum) {
    return "crc32c:" + HexFormat.of().toHexDigits((int) sum.getValue());
  }
}
