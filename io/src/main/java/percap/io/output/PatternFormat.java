package percap.io.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import percap.io.numpy.NpyHeader;
import percap.patterns.Patterns;

/** Files with a row for each pattern: its inputs, exactly, and then its +-1 label. */
public enum PatternFormat {
  /** NumPy's format 1.0, as little-endian doubles in C order. */
  NPY {
    @Override
    public void write(Patterns patterns, OutputStream out) throws IOException {
      double[] row = new double[patterns.dimension() + 1];
      NpyHeader.write(out, "<f8", patterns.count(), row.length);
      ByteBuffer bytes =
          ByteBuffer.allocate(Double.BYTES * row.length).order(ByteOrder.LITTLE_ENDIAN);
      for (int i = 0; i < patterns.count(); i++) {
        unfold(patterns, i, row);
        bytes.asDoubleBuffer().put(row);
        out.write(bytes.array());
      }
    }
  },

  /** Comma-separated, with no header. */
  CSV {
    @Override
    public void write(Patterns patterns, OutputStream out) throws IOException {
      double[] row = new double[patterns.dimension() + 1];
      String[] cells = new String[row.length];
      try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out)) {
        for (int i = 0; i < patterns.count(); i++) {
          unfold(patterns, i, row);
          for (int j = 0; j < row.length; j++) {
            cells[j] = row[j] == 1 ? "1" : row[j] == -1 ? "-1" : Double.toString(row[j]);
          }
          csv.writeRecord(cells);
        }
      }
    }
  };

  public abstract void write(Patterns patterns, OutputStream out) throws IOException;

  /** The ending of such a file's name, without the dot. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static void unfold(Patterns patterns, int pattern, double[] row) {
    patterns.row(pattern, row);
    row[patterns.dimension()] = 1;
    for (int j = 0; j < row.length; j++) {
      row[j] *= patterns.label(pattern);
    }
  }
}
