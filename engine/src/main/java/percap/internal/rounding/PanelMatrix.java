package percap.internal.rounding;

import static percap.internal.kernel.DoubleKernels.SLAB;
import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.List;
import percap.internal.kernel.Kernels;
import percap.internal.work.Split;

/** A dense matrix in doubles, 16 columns to a panel, with both sides padded by zeros. */
final class PanelMatrix {
  private static final double NANOS_PER_PRODUCT = 0.03;

  final int rows;
  final int columns;

  private final double[][] panels;

  PanelMatrix(int rows, int columns) {
    this.rows = rows;
    this.columns = columns;
    panels = new double[Math.ceilDiv(columns, PAD)][PAD * Kernels.padded(rows)];
  }

  static PanelMatrix ofColumns(int rows, List<double[]> columns) {
    PanelMatrix matrix = new PanelMatrix(rows, columns.size());
    for (int k = 0; k < columns.size(); k++) {
      matrix.setColumn(k, columns.get(k));
    }
    return matrix;
  }

  void setColumn(int column, double[] entries) {
    double[] panel = panels[column / PAD];
    for (int i = 0, at = column % PAD; i < rows; i++, at += PAD) {
      panel[at] = entries[i];
    }
  }

  /** A padded copy. */
  double[] column(int column) {
    double[] entries = Kernels.doubles(rows);
    double[] panel = panels[column / PAD];
    for (int i = 0, at = column % PAD; i < rows; i++, at += PAD) {
      entries[i] = panel[at];
    }
    return entries;
  }

  /** Writes the transpose to a matrix of its shape, and returns that. */
  PanelMatrix transposeTo(PanelMatrix out) {
    Split.over(
        out.panels.length,
        1,
        (double) rows * columns,
        (from, to) -> {
          for (int block = from; block < to; block++) {
            for (int p = 0; p < panels.length; p++) {
              transposeTile(panels[p], TILE * block, out.panels[block], TILE * p);
            }
          }
        });
    return out;
  }

  private static void transposeTile(double[] source, int from, double[] target, int to) {
    for (int r = 0; r < PAD; r++) {
      for (int c = 0; c < PAD; c++) {
        target[to + PAD * c + r] = source[from + PAD * r + c];
      }
    }
  }

  /** Minus the transpose of this matrix, times another. */
  PanelMatrix negatedCross(PanelMatrix other) {
    PanelMatrix product = new PanelMatrix(columns, other.columns);
    product.subtractCross(this, other);
    return product;
  }

  /** Subtracts the transpose of {@code a}, times {@code b}. */
  void subtractCross(PanelMatrix a, PanelMatrix b) {
    // The operand with fewer panels is the inner loop's, and so stays in the cache.
    boolean byColumn = panels.length >= a.panels.length;
    int inner = byColumn ? a.panels.length : panels.length;
    Split.over(
        byColumn ? panels.length : a.panels.length,
        1,
        NANOS_PER_PRODUCT * rows * columns * a.rows,
        (from, to) -> {
          double[] tile = new double[TILE];
          for (int first = 0; first < a.rows; first += 2 * SLAB) {
            int end = Math.min(a.rows, first + 2 * SLAB);
            for (int outer = from; outer < to; outer++) {
              for (int k = 0; k < inner; k++) {
                int block = byColumn ? k : outer;
                int p = byColumn ? outer : k;
                System.arraycopy(panels[p], TILE * block, tile, 0, TILE);
                DOUBLES.subtractProduct(a.panels[block], b.panels[p], first, end, tile);
                System.arraycopy(tile, 0, panels[p], TILE * block, TILE);
              }
            }
          }
        });
  }
}
