package percap.internal.linear;

import static java.util.Objects.requireNonNull;
import static percap.internal.kernel.DoubleKernels.SLAB;
import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import percap.internal.work.SearchMonitor;
import percap.internal.work.Split;

/**
 * The Cholesky factor U, with U' U = H, of the Gram matrix of some lifted patterns: the
 * <i>base</i>. It is held as panels of 16 columns, and computed a few rows of tiles at a time, with
 * the panels shared among threads.
 *
 * <p>A pattern that nearly depends on those before it is left out, so H is always well conditioned.
 */
public final class BlockCholesky {
  /** The least share of a pattern's squared length that must lie outside the span before it. */
  private static final double INDEPENDENCE = 1e-7;

  /** So many rows of tiles are computed for so many panels at once, which all stay in the cache. */
  private static final int GROUP = 4;

  /** Panels whose part above their own rows is shared among threads, in solving with a vector. */
  private static final int BAND = 32;

  private static final double NANOS_PER_PRODUCT = 0.03;

  /** The pattern at each position of the base, or -1. */
  public final int[] rows;

  private final Function<int[], Block> blocks;
  private final double length;
  private final Panel[] panels;

  /** Minus the inverse of each diagonal tile, which turns solving with it into a product. */
  private final double[][] inverses;

  private final double[] sixteen = new double[PAD];

  /** Sixteen of the vectors whose Gram matrix is factored. */
  public interface Block {
    /**
     * Sets a tile to the scalar products with another block's; arbitrary for blanks. It takes a
     * call for each slab, in order.
     */
    void gram(Block other, int slab, double[] tile, int[] scratch);

    /** The parts of the vectors, each of which stays within the cache. */
    default int slabs() {
      return 1;
    }
  }

  /** One thread's tiles. */
  private static final class Scratch {
    private final double[][] tiles = new double[GROUP * GROUP][];
    private final double[] solved = new double[TILE];
    private final int[] distances = new int[TILE];

    private double[] tile(int row, int target) {
      int place = GROUP * (row % GROUP) + target;
      if (tiles[place] == null) {
        tiles[place] = new double[TILE];
      }
      return tiles[place];
    }
  }

  /** Sixteen columns of U'^-1 times either overlaps with the base or negated unit vectors. */
  public static final class Panel {
    /** The pattern of each column, or -1. */
    public final int[] rows;

    public final double[] entries;

    /** Entries above this row are 0. */
    public final int top;

    /** The patterns whose overlaps these are; null for unit vectors. */
    final @Nullable Block block;

    private Panel(int[] rows, int height, int top, @Nullable Block block) {
      this.rows = rows;
      this.entries = new double[PAD * height];
      this.top = top;
      this.block = block;
    }
  }

  /**
   * Factors the Gram matrix of these candidates.
   *
   * @param blocks gathers 16 of them by number, where a negative one leaves a blank
   * @param length that of a typical one
   */
  public BlockCholesky(
      int[] candidates, Function<int[], Block> blocks, double length, SearchMonitor monitor) {
    this.blocks = blocks;
    this.length = length;
    panels = new Panel[Math.ceilDiv(candidates.length, PAD)];
    inverses = new double[panels.length][TILE];
    rows = new int[PAD * panels.length];
    monitor.enter(SearchMonitor.Stage.FACTORING);
    Split.over(
        panels.length,
        1,
        2.0 * rows.length * rows.length,
        (from, to) -> {
          for (int j = from; j < to; j++) {
            int[] columns = sixteenOf(candidates, PAD * j);
            System.arraycopy(columns, 0, rows, PAD * j, PAD);
            panels[j] = new Panel(columns, PAD * j, 0, blocks.apply(columns));
          }
        });
    Scratch scratch = new Scratch();
    for (int first = 0; first < panels.length; first += GROUP) {
      monitor.step();
      factorRows(first, Math.min(panels.length, first + GROUP), scratch);
    }
  }

  /** Computes these rows of tiles, in every panel. */
  private void factorRows(int first, int end, Scratch scratch) {
    List<Panel> all = Arrays.asList(panels);
    start(first, all.subList(first, end), scratch);
    for (int i = first; i < end; i++) {
      factorDiagonal(i, rest(i, panels[i], scratch.tile(i, i - first)), scratch);
      for (int j = i + 1; j < end; j++) {
        solveTile(i, panels[j], scratch.tile(i, j - first), scratch);
      }
    }
    int later = panels.length - end;
    Split.over(
        later,
        GROUP,
        nanos((long) GROUP * later, PAD * end),
        (from, to) -> {
          Scratch own = from == 0 ? scratch : new Scratch();
          for (int j = from; j < to; j += GROUP) {
            solveRows(first, all.subList(end + j, end + Math.min(to, j + GROUP)), own);
          }
        });
  }

  /** Computes the group of rows of tiles from {@code first}, in panels that are done above it. */
  private void solveRows(int first, List<Panel> targets, Scratch scratch) {
    start(first, targets, scratch);
    forTiles(first, targets, scratch, (i, target, tile) -> solveTile(i, target, tile, scratch));
  }

  /** Sets those tiles to the Schur complement, as far as the rows above the group go. */
  private void start(int first, List<Panel> targets, Scratch scratch) {
    for (int next = 0, slabs = requireNonNull(panels[first].block).slabs(); next < slabs; next++) {
      int slab = next;
      forTiles(
          first,
          targets,
          scratch,
          (i, target, tile) -> {
            if (target.block != null) {
              requireNonNull(panels[i].block).gram(target.block, slab, tile, scratch.distances);
            } else if (slab == 0) {
              System.arraycopy(target.entries, TILE * i, tile, 0, TILE);
            }
          });
    }
    for (int row = 0; row < PAD * first; row += SLAB) {
      int from = row;
      int to = Math.min(PAD * first, from + SLAB);
      forTiles(
          first,
          targets,
          scratch,
          (i, target, tile) ->
              DOUBLES.subtractProduct(
                  panels[i].entries, target.entries, Math.max(from, target.top), to, tile));
    }
  }

  private interface TileStep {
    void run(int row, Panel target, double[] tile);
  }

  /** Leaves out the tiles that are 0: below the diagonal, or above a panel's top. */
  private void forTiles(int first, List<Panel> targets, Scratch scratch, TileStep step) {
    for (int k = 0; k < targets.size(); k++) {
      Panel target = targets.get(k);
      int end = Math.min(Math.min(panels.length, first + GROUP), target.entries.length / TILE + 1);
      for (int i = Math.max(first, target.top / PAD); i < end; i++) {
        step.run(i, target, scratch.tile(i, k));
      }
    }
  }

  /** Completes a started tile with the rows of its own group. */
  private double[] rest(int i, Panel target, double[] tile) {
    int from = Math.max(PAD * (i - i % GROUP), target.top);
    DOUBLES.subtractProduct(panels[i].entries, target.entries, from, PAD * i, tile);
    return tile;
  }

  /** Roughly the time for so many tiles of a product of panels with this height. */
  public static double nanos(long tiles, int height) {
    return NANOS_PER_PRODUCT * TILE * tiles * height;
  }

  /** The columns U'^-1 H(base, j) for patterns j outside the base. */
  public List<Panel> overlapColumns(int[] outside) {
    List<Panel> columns = new ArrayList<>();
    for (int first = 0; first < outside.length; first += PAD) {
      int[] numbers = sixteenOf(outside, first);
      columns.add(new Panel(numbers, rows.length, 0, blocks.apply(numbers)));
    }
    return solve(columns);
  }

  /** The columns -U'^-1 e(i) for ascending positions i in the base. */
  public List<Panel> unitColumns(int[] positions) {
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
  public static double[] complement(Panel a, Panel b, int[] scratch) {
    double[] tile = new double[TILE];
    if (a.block != null && b.block != null) {
      for (int slab = 0; slab < a.block.slabs(); slab++) {
        a.block.gram(b.block, slab, tile, scratch);
      }
    }
    int height = Math.min(a.entries.length, b.entries.length) / PAD;
    DOUBLES.subtractProduct(a.entries, b.entries, Math.max(a.top, b.top), height, tile);
    return tile;
  }

  /** Multiplies a vector over the base by U'^-1, in place. */
  public void solveForward(double[] vector) {
    for (int band = 0; band < panels.length; band += BAND) {
      int first = band;
      int end = Math.min(panels.length, first + BAND);
      Split.over(
          end - first,
          1,
          bandNanos(first),
          (from, to) -> {
            for (int j = first + from; j < first + to; j++) {
              DOUBLES.subtractRows(panels[j].entries, 0, PAD * first, vector, vector, PAD * j);
            }
          });
      for (int j = first; j < end; j++) {
        int at = PAD * j;
        DOUBLES.subtractRows(panels[j].entries, PAD * first, at, vector, vector, at);
        System.arraycopy(vector, at, sixteen, 0, PAD);
        Arrays.fill(vector, at, at + PAD, 0);
        DOUBLES.subtractRows(inverses[j], 0, PAD, sixteen, vector, at);
      }
    }
  }

  /** Multiplies a vector over the base by U^-1, in place. */
  public void solveBackward(double[] vector) {
    for (int band = (panels.length - 1) / BAND * BAND; band >= 0; band -= BAND) {
      int first = band;
      int end = Math.min(panels.length, first + BAND);
      for (int j = end - 1; j >= first; j--) {
        int at = PAD * j;
        Arrays.fill(sixteen, 0);
        DOUBLES.subtractColumns(inverses[j], 0, PAD, vector, at, sixteen);
        System.arraycopy(sixteen, 0, vector, at, PAD);
        DOUBLES.subtractColumns(panels[j].entries, PAD * first, at, vector, at, vector);
      }
      Split.over(
          PAD * first,
          PAD,
          bandNanos(first),
          (from, to) -> {
            for (int j = end - 1; j >= first; j--) {
              DOUBLES.subtractColumns(panels[j].entries, from, to, vector, PAD * j, vector);
            }
          });
    }
  }

  /** Roughly the time to read what lies above a band. */
  private static double bandNanos(int first) {
    return 0.4 * TILE * BAND * first;
  }

  private List<Panel> solve(List<Panel> columns) {
    double nanos = nanos((long) columns.size() * panels.length, rows.length / 2);
    Split.over(
        columns.size(),
        1,
        nanos,
        (from, to) -> {
          Scratch scratch = new Scratch();
          for (int j = from; j < to; j += GROUP) {
            for (int first = 0; first < panels.length; first += GROUP) {
              solveRows(first, columns.subList(j, Math.min(to, j + GROUP)), scratch);
            }
          }
        });
    return columns;
  }

  /** Computes tile i of a panel whose tiles above it are done, from its started tile. */
  private void solveTile(int i, Panel target, double[] tile, Scratch scratch) {
    double[] solved = scratch.solved;
    Arrays.fill(solved, 0);
    DOUBLES.subtractProduct(inverses[i], rest(i, target, tile), 0, PAD, solved);
    System.arraycopy(solved, 0, target.entries, TILE * i, TILE);
  }

  /** Eliminates within diagonal tile i, and mirrors each step on -I to get the inverse. */
  private void factorDiagonal(int i, double[] tile, Scratch scratch) {
    double[] solved = scratch.solved;
    double[] inverse = inverses[i];
    double least = INDEPENDENCE * length * length;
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
