package percap.internal.conditioning;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import java.util.stream.IntStream;
import percap.internal.kernel.Kernels;
import percap.internal.linear.BlockCholesky;
import percap.internal.work.SearchMonitor;
import percap.patterns.Samples;

/** A matrix X in doubles, 16 columns to a panel, from which X' X is factored. */
public final class ColumnPanels {
  final double[][] panels;

  private final int count;
  private final int columns;

  public ColumnPanels(int count, int columns, Samples.Rows rows) {
    this.count = count;
    this.columns = columns;
    panels = new double[Math.ceilDiv(columns, PAD)][PAD * count];
    double[] row = Kernels.doubles(columns);
    for (int i = 0; i < count; i++) {
      rows.read(i, row);
      for (int panel = 0; panel < panels.length; panel++) {
        System.arraycopy(row, PAD * panel, panels[panel], PAD * i, PAD);
      }
    }
  }

  /** The memory of the panels and their factor. */
  static double bytes(int count, int columns) {
    return (double) Double.BYTES * columns * (count + columns / 2.0);
  }

  /** The sum of the squares of all entries. */
  double squares() {
    return Arrays.stream(panels)
        .mapToDouble(panel -> DOUBLES.dot(panel, panel, panel.length))
        .sum();
  }

  /**
   * U, with U' U = X' X + ridge I. Its overlaps with the number {@code columns + i} are row i.
   *
   * @param length that of a typical column
   */
  public BlockCholesky factor(double ridge, double length, SearchMonitor monitor) {
    return new BlockCholesky(
        IntStream.range(0, columns).toArray(),
        numbers -> new Block(numbers[0], ridge),
        length,
        monitor);
  }

  /** Sixteen columns, or the unit vectors that pick sixteen rows. */
  private final class Block implements BlockCholesky.Block {
    private final int first;
    private final double ridge;

    Block(int first, double ridge) {
      this.first = first;
      this.ridge = ridge;
    }

    @Override
    public void gram(BlockCholesky.Block block, int slab, double[] tile, int[] scratch) {
      double[] panel = panels[first / PAD];
      int other = ((Block) block).first;
      Arrays.fill(tile, 0);
      if (other >= columns) {
        int top = other - columns;
        for (int k = 0; k < PAD * Math.min(PAD, count - top); k++) {
          tile[PAD * (k % PAD) + k / PAD] = panel[PAD * top + k];
        }
        return;
      }
      DOUBLES.subtractProduct(panel, panels[other / PAD], 0, count, tile);
      for (int k = 0; k < tile.length; k++) {
        tile[k] = -tile[k];
      }
      for (int k = 0; other == first && k < PAD; k++) {
        tile[PAD * k + k] += ridge;
      }
    }
  }
}
