package percap.internal.binary;

import static percap.internal.kernel.ShortKernels.ONE;
import static percap.internal.kernel.ShortKernels.SIDE;

import java.util.Arrays;
import java.util.Optional;

/** The patterns as square tiles of shorts, one for each block of patterns and each product. */
final class Tiles {
  /** Pairs are looked for among so many patterns. */
  private static final int PAIRED = 512;

  final int blocks;

  /** A row for each pattern. */
  final short[][] patterns;

  /** A row for each weight: what the shortfalls gain as it grows. */
  final short[][] weights;

  private final HammingProblem hamming;

  Tiles(HammingProblem hamming) {
    this.hamming = hamming;
    blocks = Math.ceilDiv(hamming.centres.length, SIDE);
    patterns = new short[blocks][SIDE * SIDE];
    weights = new short[blocks][SIDE * SIDE];
    for (int i = 0; i < hamming.centres.length; i++) {
      for (int j = 0; j < hamming.dimension; j++) {
        int entry = HammingProblem.entry(hamming.centres[i], j);
        patterns[i / SIDE][i % SIDE * SIDE + j] = (short) entry;
        weights[i / SIDE][j * SIDE + i % SIDE] = (short) -entry;
      }
    }
  }

  /**
   * The vectors whose number of -1 has this parity, unless pairs of patterns rule them all out.
   * Where two balls just touch, they do so only where the weights follow both centres as far as
   * these agree. The bounds would be slow to find that.
   */
  Optional<Subcube> halfCube(int parity) {
    long[] centres = hamming.centres;
    int[] radii = new int[centres.length];
    Arrays.setAll(radii, i -> hamming.radius(i, parity));
    long all = (1L << hamming.dimension) - 1;
    long negative = 0;
    long positive = 0;
    for (int i = 0; i < Math.min(PAIRED, centres.length); i++) {
      for (int k = 0; k < i; k++) {
        int gap = Long.bitCount(centres[i] ^ centres[k]) - radii[i] - radii[k];
        if (gap > 0) {
          return Optional.empty();
        }
        if (gap == 0) {
          negative |= centres[i] & centres[k];
          positive |= all & ~(centres[i] | centres[k]);
        }
      }
    }
    if ((negative & positive) != 0) {
      return Optional.empty();
    }
    Subcube cube = new Subcube(blocks);
    cube.free = all;
    cube.parity = parity;
    long fixed = negative | positive;
    for (int j = 0; j < hamming.dimension; j++) {
      if (((fixed >>> j) & 1) != 0) {
        cube.point[j] = (short) (ONE * HammingProblem.entry(negative, j));
        cube.close(j);
      }
    }
    for (int i = 0; i < centres.length; i++) {
      int field = Long.bitCount(fixed) - 2 * Long.bitCount((negative ^ centres[i]) & fixed);
      cube.shortfalls[i / SIDE][i % SIDE] =
          (short) (ONE * (hamming.dimension - 2 * radii[i] - field));
    }
    return Optional.of(cube);
  }
}
