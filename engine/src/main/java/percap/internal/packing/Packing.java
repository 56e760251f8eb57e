package percap.internal.packing;

import percap.internal.matrix.BitPatterns;
import percap.internal.matrix.ByteCodes;
import percap.internal.matrix.Codes;
import percap.internal.matrix.PatternBuilder;
import percap.internal.matrix.RealPatterns;

/**
 * One way to hold rows: an entry is its column's offset, plus its column's scale times its code.
 */
public final class Packing {
  final Storage storage;
  public final double[] offsets;
  public final double[] scales;

  private final Columns columns;
  private final double[] inverses;
  private Codes codes;
  private double[][] exact = new double[0][];

  private Packing(Storage storage, Columns columns) {
    this.storage = storage;
    this.columns = columns;
    offsets = new double[columns.means.length];
    scales = new double[offsets.length];
    inverses = new double[offsets.length];
    codes = new ByteCodes(0, offsets.length);
    for (int j = 0; j < offsets.length; j++) {
      offsets[j] = columns.lowest[j];
      if (columns.highest[j] > columns.lowest[j]) {
        fit(j, columns.lowest[j], columns.highest[j]);
        inverses[j] = 1 / scales[j];
      }
    }
  }

  /** Packs the rows in the first storage that gives each of them back exactly. */
  static Packing smallest(int count, Columns columns, RowSource rows) {
    Packing packing = new Packing(Storage.BITS, columns);
    while (packing.storage != Storage.DOUBLES && !packing.holds(count, rows)) {
      Storage next =
          switch (packing.storage) {
            case BITS -> Storage.INT8;
            case INT8 -> Storage.FLOATS;
            case FLOATS, DOUBLES -> Storage.DOUBLES;
          };
      packing = new Packing(next, columns);
    }
    packing.fill(count, rows);
    return packing;
  }

  public Codes codes() {
    return codes;
  }

  /** As {@link PatternMatrix#slice}, of a row as it was given. */
  public void slice(int row, int from, int to, double[] out) {
    if (storage == Storage.DOUBLES) {
      System.arraycopy(exact[row], from, out, 0, to - from);
    } else {
      codes.slice(row, from, to, out);
      decode(from, to, out);
    }
  }

  private void fit(int j, double lowest, double highest) {
    double range = highest - lowest;
    switch (storage) {
      case BITS -> {
        offsets[j] = lowest + range / 2;
        scales[j] = Math.max(Double.MIN_NORMAL, range / 2);
      }
      case INT8 -> {
        scales[j] = 2 * powerBelow(Math.nextDown(range / 255));
        offsets[j] = lowest + 128 * scales[j];
      }
      case FLOATS, DOUBLES -> {
        // Subtracting is exact within a factor of two (Sterbenz), which is also where it is needed.
        offsets[j] = range < Math.abs(lowest) / 2 ? lowest : 0;
        scales[j] = powerBelow(Math.max(highest - offsets[j], offsets[j] - lowest));
      }
    }
  }

  private static double powerBelow(double value) {
    return Math.scalb(1.0, Math.max(Double.MIN_EXPONENT, Math.getExponent(value)));
  }

  private boolean holds(int count, RowSource rows) {
    double[] row = new double[offsets.length];
    double[] back = new double[row.length];
    for (int i = 0; i < count; i++) {
      rows.read(i, row);
      encode(row, back);
      decode(0, row.length, back);
      for (int j = 0; j < row.length; j++) {
        if (back[j] != row[j]) {
          return false;
        }
      }
    }
    return true;
  }

  private void fill(int count, RowSource rows) {
    int dimension = offsets.length;
    double[] coded = new double[dimension];
    if (storage == Storage.INT8) {
      ByteCodes bytes = new ByteCodes(count, dimension);
      for (int i = 0; i < count; i++) {
        rows.read(i, coded);
        bytes.set(i, encode(coded, coded), 1);
      }
      codes = bytes;
      return;
    }
    exact = new double[storage == Storage.DOUBLES ? count : 0][dimension];
    PatternBuilder builder =
        storage == Storage.BITS
            ? new BitPatterns.Builder(count, dimension)
            : new RealPatterns.Builder(count, dimension);
    for (int i = 0; i < count; i++) {
      double[] row = i < exact.length ? exact[i] : coded;
      rows.read(i, row);
      builder.set(i, encode(row, coded), 1);
    }
    codes = (Codes) builder.build();
  }

  private double[] encode(double[] row, double[] out) {
    if (storage == Storage.BITS) {
      for (int j = 0; j < out.length; j++) {
        out[j] = row[j] == columns.highest[j] ? 1 : -1;
      }
      return out;
    }
    for (int j = 0; j < out.length; j++) {
      out[j] = (row[j] - offsets[j]) * inverses[j];
    }
    for (int j = 0; storage == Storage.INT8 && j < out.length; j++) {
      out[j] = (byte) (int) out[j];
    }
    for (int j = 0; storage == Storage.FLOATS && j < out.length; j++) {
      out[j] = (float) out[j];
    }
    return out;
  }

  private void decode(int from, int to, double[] values) {
    if (storage == Storage.BITS) {
      for (int j = from; j < to; j++) {
        // One of the two terms is 0, and no branch has to guess which.
        double high = (1 + values[j - from]) / 2;
        values[j - from] = high * columns.highest[j] + (1 - high) * columns.lowest[j];
      }
      return;
    }
    for (int j = from; j < to; j++) {
      values[j - from] = offsets[j] + scales[j] * values[j - from];
    }
  }
}
