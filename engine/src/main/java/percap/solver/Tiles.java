package percap.solver;

import static percap.kernel.ShortKernels.ONE;
import static percap.kernel.ShortKernels.SIDE;

import java.util.Arrays;

/** The patterns as square tiles of shorts, one for each block of patterns and each product. */
final class Tiles {
  final int blocks;

  /** A row for each pattern. */
  final short[][] patterns;

  /** A row for each weight: what the shortfalls gain as it grows. */
  final short[][] weights;

  private final Balls balls;

  Tiles(Balls balls) {
    this.balls = balls;
    blocks = Math.ceilDiv(balls.centres.length, SIDE);
    patterns = new short[blocks][SIDE * SIDE];
    weights = new short[blocks][SIDE * SIDE];
    for (int i = 0; i < balls.centres.length; i++) {
      for (int j = 0; j < balls.dimension; j++) {
        int entry = Balls.entry(balls.centres[i], j);
        patterns[i / SIDE][i % SIDE * SIDE + j] = (short) entry;
        weights[i / SIDE][j * SIDE + i % SIDE] = (short) -entry;
      }
    }
  }

  /** All weight vectors, with the point at the origin. */
  Subcube wholeCube() {
    Subcube cube = new Subcube(blocks);
    cube.free = (1L << balls.dimension) - 1;
    short leastField = (short) (ONE * (balls.dimension - 2 * balls.radius));
    for (int block = 0; block < blocks; block++) {
      int rows = Math.min(SIDE, balls.centres.length - block * SIDE);
      Arrays.fill(cube.shortfalls[block], 0, rows, leastField);
    }
    return cube;
  }
}
