package percap.solver;

import static percap.kernel.DoubleKernels.TILE;
import static percap.kernel.Kernels.DOUBLES;
import static percap.kernel.Kernels.PAD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import percap.solver.Constraints.Block;

/**
 * The Cholesky factor U, with U' U = H, of the Gram matrix of some lifted patterns: the
 * <i>base</i>. It is held as panels of 16 columns, and computed left-looking, a tile at a time.
 *
 * <p>A pattern that nearly depends on those before it is left out, so H is always well conditioned.
 */
final class Factor {
  /** The least share of a pattern's squared length that must lie outside the span before it. */
  private static final double INDEPENDENCE = 1e-7;

  /** Panels solved together, so that each panel of U comes from memory once for all of them. */
  private static final int GROUP = 4;

  /** The pattern at each position of the base, or -1. */
  final int[] rows;

  private final Constraints constraints;
  private final Panel[] panels;

  /** Minus the inverse of each diagonal tile, which turns solving with it into a product. */
  private final double[][] inverses;

  private final double[] tile = new double[TILE];
  private final double[] solved = new double[TILE];
  private final double[] sixteen = new double[PAD];

  /** Sixteen columns of U'^-1 times either overlaps with the base or negated unit vectors. */
  static final class Panel {
    /** The pattern of each column, or -1. */
    final int[] rows;

    final double[] entries;

    /** Entries above this row are 0. */
    final int top;

    /** The patterns whose overlaps these are; null for unit vectors. */
    final @Nullable Block block;

    private Panel(int[] rows, int height, int top, @Nullable Block block) {
      this.rows = rows;
      this.entries = new double[PAD * height];
      this.top = top;
      this.block = block;
    }
  }

  Factor(Constraints constraints, int[] candidates) {
    this.constraints = constraints;
    panels = new Panel[Math.ceilDiv(candidates.length, PAD)];
    inverses = new double[panels.length][TILE];
    rows = new int[PAD * panels.length];
    for (int first = 0; first < panels.length; first += GROUP) {
      int end = Math.min(panels.length, first + GROUP);
      for (int j = first; j < end; j++) {
        int[] columns = sixteenOf(candidates, PAD * j);
        System.arraycopy(columns, 0, rows, PAD * j, PAD);
        panels[j] = new Panel(columns, PAD * j, 0, constraints.block(columns));
      }
      for (int i = 0; i < end; i++) {
        if (i >= first) {
          factorDiagonal(i);
        }
        for (int j = Math.max(first, i + 1); j < end; j++) {
          solveTile(i, panels[j]);
        }
      }
    }
  }

  /** The columns U'^-1 H(base, j) for patterns j outside the base. */
  List<Panel> overlapColumns(int[] outside) {
    List<Panel> columns = new ArrayList<>();
    for (int first = 0; first < outside.length; first += PAD) {
      int[] numbers = sixteenOf(outside, first);
      columns.add(new Panel(numbers, rows.length, 0, constraints.block(numbers)));
    }
    return solve(columns);
  }

  /** The columns -U'^-1 e(i) for ascending positions i in the base. */
  List<Panel> unitColumns(int[] positions) {
    List<Panel> columns = new ArrayList<>();
    for (int first = 0; first < positions.length; first += PAD) {
      Panel panel =
          new Panel(sixteenOf(positions, first), rows.length, positions[first] & -PAD, null);
      for (int c = 0; c < PAD && panel.rows[c] >= 0; c++) {
        panel.entries[PAD * panel.rows[c] + c] = -1;
        panel.rows[c] = rows[panel.rows[c]];
      }
      columns.add(panel);
    }
    return solve(columns);
  }

  /** The tile of the Schur complement: the panels' own overlaps, if both have any, less a' b. */
  void complement(Panel a, Panel b, double[] out) {
    if (a.block != null && b.block != null) {
      a.block.gram(b.block, out);
    } else {
      Arrays.fill(out, 0);
    }
    int height = Math.min(a.entries.length, b.entries.length) / PAD;
    DOUBLES.subtractProduct(a.entries, b.entries, Math.max(a.top, b.top), height, out);
  }

  /** Multiplies a vector over the base by U'^-1, in place. */
  void solveForward(double[] vector) {
    for (int j = 0; j < panels.length; j++) {
      int at = PAD * j;
      DOUBLES.subtractRows(panels[j].entries, 0, at, vector, vector, at);
      System.arraycopy(vector, at, sixteen, 0, PAD);
      Arrays.fill(vector, at, at + PAD, 0);
      DOUBLES.subtractRows(inverses[j], 0, PAD, sixteen, vector, at);
    }
  }

  /** Multiplies a vector over the base by U^-1, in place. */
  void solveBackward(double[] vector) {
    for (int j = panels.length - 1; j >= 0; j--) {
      int at = PAD * j;
      Arrays.fill(sixteen, 0);
      DOUBLES.subtractColumns(inverses[j], 0, PAD, vector, at, sixteen);
      System.arraycopy(sixteen, 0, vector, at, PAD);
      DOUBLES.subtractColumns(panels[j].entries, 0, at, vector, at, vector);
    }
  }

  private List<Panel> solve(List<Panel> columns) {
    for (int first = 0; first < columns.size(); first += GROUP) {
      int end = Math.min(columns.size(), first + GROUP);
      for (int i = 0; i < panels.length; i++) {
        for (int j = first; j < end; j++) {
          solveTile(i, columns.get(j));
        }
      }
    }
    return columns;
  }

  /** Computes tile i of a panel whose tiles above it are done. */
  private void solveTile(int i, Panel target) {
    if (PAD * i < target.top) {
      return;
    }
    complement(panels[i], target, tile);
    if (target.block == null) {
      for (int k = 0; k < TILE; k++) {
        tile[k] += target.entries[TILE * i + k];
      }
    }
    Arrays.fill(solved, 0);
    DOUBLES.subtractProduct(inverses[i], tile, 0, PAD, solved);
    System.arraycopy(solved, 0, target.entries, TILE * i, TILE);
  }

  /** Eliminates within diagonal tile i, and mirrors each step on -I to get the inverse. */
  private void factorDiagonal(int i) {
    complement(panels[i], panels[i], tile);
    double[] inverse = inverses[i];
    double least = INDEPENDENCE * constraints.length * constraints.length;
    Arrays.fill(solved, 0);
    for (int k = 0; k < PAD; k++) {
      // Rows before k of tile hold U, and those of solved hold -U'^-1.
      for (int above = 0; above < k; above++) {
        sixteen[above] = tile[PAD * above + k];
      }
      solved[PAD * k + k] = -1;
      DOUBLES.subtractRows(tile, 0, k, sixteen, tile, PAD * k);
      DOUBLES.subtractRows(solved, 0, k, sixteen, solved, PAD * k);
      double pivot = tile[PAD * k + k];
      boolean kept = rows[PAD * i + k] >= 0 && pivot > least;
      if (!kept) {
        rows[PAD * i + k] = -1;
      }
      double scale = kept ? 1 / Math.sqrt(pivot) : 0;
      for (int c = 0; c < PAD; c++) {
        tile[PAD * k + c] *= scale;
        solved[PAD * k + c] *= scale;
        inverse[PAD * c + k] = solved[PAD * k + c];
      }
    }
  }

  private static int[] sixteenOf(int[] numbers, int first) {
    int[] part = Arrays.copyOfRange(numbers, first, first + PAD);
    Arrays.fill(part, Math.min(PAD, numbers.length - first), PAD, -1);
    return part;
  }
}
