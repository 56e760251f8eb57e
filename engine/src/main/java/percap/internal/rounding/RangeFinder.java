package percap.internal.rounding;

import static percap.internal.kernel.Kernels.DOUBLES;
import static percap.internal.kernel.Kernels.PAD;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import percap.internal.kernel.Kernels;

/**
 * Finds the directions along which a matrix's rows extend further than a given level, largest
 * first, in time proportional to their number.
 *
 * <p>It is a blocked randomised range finder (Halko, Martinsson and Tropp, SIAM Review 53, 2011).
 * Each block is subtracted from the matrix itself, and no Gram matrix is formed, so it resolves
 * directions down to the rounding error of doubles.
 */
final class RangeFinder {
  private static final int WIDEST_BLOCK = 4 * PAD;

  /** A block ends where its vectors have less than this share of the first one's length left. */
  private static final double STEEPEST_FALL = 0.05;

  /** Between these multiples of the level, a block is sharpened by steps of the power method. */
  private static final double FAR_BELOW = 0.25;

  private static final double FAR_ABOVE = 30;

  private static final int POWER_STEPS = 2;

  /** Orthonormal directions, and the coordinates along them of each row less the earlier blocks. */
  record Block(List<double[]> directions, List<double[]> coordinates) {}

  /** What is left of the matrix, with a column for each of its rows; and the transpose. */
  private final PanelMatrix residual;

  private final PanelMatrix transposed;
  private final double level;
  private final SplittableRandom random = new SplittableRandom(1);

  private RangeFinder(PanelMatrix columnForEachRow, double level) {
    residual = columnForEachRow;
    transposed = new PanelMatrix(/* rows= */ residual.columns, /* columns= */ residual.rows);
    this.level = level;
  }

  /** It uses up the matrix, finds at most so many directions, and runs {@code step} often. */
  static List<Block> find(PanelMatrix columnForEachRow, double level, int most, Runnable step) {
    RangeFinder finder = new RangeFinder(columnForEachRow, level);
    List<Block> blocks = new ArrayList<>();
    for (int left = most, width = PAD; left > 0; ) {
      step.run();
      Block block = finder.next(Math.min(width, left));
      if (block.directions.isEmpty()) {
        break;
      }
      finder.subtract(block);
      blocks.add(block);
      left -= block.directions.size();
      width = block.directions.size() < width ? PAD : Math.min(WIDEST_BLOCK, 2 * width);
    }
    return blocks;
  }

  private Block next(int width) {
    residual.transposeTo(transposed);
    List<double[]> directions = new ArrayList<>();
    for (int k = 0; k < width; k++) {
      double[] direction = Kernels.doubles(residual.rows);
      for (int j = 0; j < residual.rows; j++) {
        direction[j] = random.nextDouble() - 0.5;
      }
      directions.add(direction);
    }
    List<double[]> coordinates = times(residual, directions);
    for (int step = 0; step == 0 || (step <= POWER_STEPS && isNearLevel(coordinates)); step++) {
      directions = orthonormal(times(transposed, orthonormal(coordinates)));
      coordinates = times(residual, directions);
    }
    Block block = new Block(new ArrayList<>(), new ArrayList<>());
    for (int k = 0; k < directions.size(); k++) {
      if (norm(coordinates.get(k)) > level) {
        block.directions.add(directions.get(k));
        block.coordinates.add(coordinates.get(k));
      }
    }
    return block;
  }

  private boolean isNearLevel(List<double[]> coordinates) {
    return coordinates.stream()
        .mapToDouble(vector -> norm(vector) / level)
        .anyMatch(ratio -> ratio > FAR_BELOW && ratio < FAR_ABOVE);
  }

  private void subtract(Block block) {
    residual.subtractCross(
        asRows(residual.rows, block.directions), asRows(residual.columns, block.coordinates));
  }

  private static PanelMatrix asRows(int length, List<double[]> vectors) {
    return PanelMatrix.ofColumns(length, vectors)
        .transposeTo(new PanelMatrix(vectors.size(), length));
  }

  /** The transpose of a matrix times each vector. */
  private static List<double[]> times(PanelMatrix matrix, List<double[]> vectors) {
    PanelMatrix product = matrix.negatedCross(PanelMatrix.ofColumns(matrix.rows, vectors));
    return IntStream.range(0, vectors.size()).mapToObj(k -> scale(-1, product.column(k))).toList();
  }

  /** Gram-Schmidt in place, the longest vector first. */
  private static List<double[]> orthonormal(List<double[]> vectors) {
    List<double[]> waiting = new ArrayList<>(vectors);
    List<double[]> basis = new ArrayList<>();
    double shortest = 0;
    while (!waiting.isEmpty()) {
      double[] lengths = waiting.stream().mapToDouble(RangeFinder::norm).toArray();
      int longest =
          IntStream.range(0, lengths.length)
              .boxed()
              .max(Comparator.comparingDouble(k -> lengths[k]))
              .orElseThrow();
      if (!(lengths[longest] > shortest)) {
        break;
      }
      shortest = Math.max(shortest, STEEPEST_FALL * lengths[longest]);
      double[] unit = scale(1 / lengths[longest], waiting.remove(longest));
      basis.add(unit);
      for (double[] other : waiting) {
        DOUBLES.addScaled(-DOUBLES.dot(unit, other, unit.length), unit, other, unit.length);
      }
    }
    return basis;
  }

  static double norm(double[] vector) {
    return Math.sqrt(DOUBLES.dot(vector, vector, vector.length));
  }

  private static double[] scale(double factor, double[] vector) {
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= factor;
    }
    return vector;
  }
}
