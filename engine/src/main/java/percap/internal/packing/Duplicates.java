package percap.internal.packing;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;

/**
 * Which rows, or which columns, are equal, as far as a hash of 64 bits tells. Equal values have
 * equal rounding errors, which add up where independent ones would average out.
 */
public final class Duplicates {
  public final int distinct;

  private final int[] firsts;
  private final int[] copies;

  /** Those among the rows, and those among the columns. */
  public record Both(Duplicates rows, Duplicates columns) {}

  private Duplicates(long[] hashes) {
    Long2IntOpenHashMap seen = new Long2IntOpenHashMap(hashes.length);
    firsts = new int[hashes.length];
    copies = new int[hashes.length];
    Arrays.setAll(firsts, k -> seen.computeIfAbsent(hashes[k], (long _) -> k));
    Arrays.stream(firsts).forEach(first -> copies[first]++);
    distinct = seen.size();
  }

  public static Duplicates amongRows(PackedRows samples) {
    return of(samples).rows;
  }

  public static Both of(PackedRows samples) {
    long[] rows = new long[samples.count()];
    long[] columns = new long[samples.dimension()];
    long[] columnKeys = new long[columns.length];
    Arrays.setAll(columnKeys, Duplicates::key);
    double[] row = new double[columns.length];
    for (int i = 0; i < rows.length; i++) {
      samples.row(i, row);
      long rowKey = key(i);
      long hash = 0;
      for (int j = 0; j < row.length; j++) {
        long entry = HashCommon.mix(Double.doubleToRawLongBits(row[j] + 0.0));
        hash += entry * columnKeys[j];
        columns[j] += entry * rowKey;
      }
      rows[i] = hash;
    }
    return new Both(new Duplicates(rows), new Duplicates(columns));
  }

  /** The first that equals this one. */
  public int first(int number) {
    return firsts[number];
  }

  /** How many equal this one, with itself. */
  public int copies(int number) {
    return copies[firsts[number]];
  }

  private static long key(int number) {
    return HashCommon.murmurHash3(number + 1L) | 1;
  }
}
