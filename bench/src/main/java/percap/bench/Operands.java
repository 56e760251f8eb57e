package percap.bench;

import static percap.internal.kernel.DoubleKernels.TILE;
import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import percap.internal.kernel.BitKernels;
import percap.internal.kernel.BitSetKernels;
import percap.internal.kernel.ByteKernels;
import percap.internal.kernel.Kernels;
import percap.internal.kernel.ShortKernels;
import percap.internal.kernel.SketchKernels;

/**
 * What the kernels work on. Matrices are 2N by N, and panels N by 16. The entries are small
 * integers, so that the twins agree to the last bit.
 */
final class Operands {
  static final int BYTE_ROWS = 12;
  static final int BIT_SETS = 16;

  final int n;
  final int[] words;
  final int[] block;
  final int[] otherBlock;
  final int[][] roughBlocks;
  final short[] tables;
  final float[] units;
  final int[] packed;
  final int[][] byteRows = new int[BYTE_ROWS][];
  final int[] sets;
  final int[] starts = new int[BIT_SETS];
  final int[] fourStarts;
  final int[] planes;
  final float[][] rows;
  final float[] weights;
  final float[] multipliers;
  final float[] scratch = new float[BitKernels.SCRATCH];
  final double[] panel;
  final double[] vector;
  final double[] zeros;
  final double[] ones;
  final double[] swap = {0, 1, -1, 0, 1};
  final short[] square;
  final short[] slopes;

  // The outputs.
  final float[] floats;
  final double[] doubles;
  final double[] turned;
  final double[] tile = new double[TILE];
  final int[] ints;
  final int[] counts;
  final int[] common;
  final long[] histogram = new long[BIT_SETS];
  final short[] shorts = new short[ShortKernels.SIDE];
  final short[] point = new short[ShortKernels.SIDE];
  double result;

  private final SplittableRandom random = new SplittableRandom(1);

  Operands(int n) {
    this.n = n;
    int padded = Kernels.padded(n);
    int rowWords = Math.ceilDiv(n, Integer.SIZE);
    words = bits(rowWords * Kernels.padded(2 * n));
    block = bits(PAD * rowWords);
    otherBlock = bits(PAD * rowWords);
    int roughWords = Math.ceilDiv(n, SketchKernels.BITS);
    roughBlocks = new int[Math.ceilDiv(2 * n, SketchKernels.ROWS)][];
    Arrays.setAll(roughBlocks, _ -> bits(SketchKernels.HALF * roughWords));
    tables = new short[SketchKernels.TABLES * roughWords];
    units = new float[roughWords];
    packed = bits(padded);
    Arrays.setAll(byteRows, _ -> bits(PAD * Math.ceilDiv(n, ByteKernels.GROUP)));
    sets = bits(BIT_SETS * padded);
    Arrays.setAll(starts, k -> k * padded);
    fourStarts = Arrays.copyOf(starts, 4);
    common = new int[padded];
    planes = bits(BitSetKernels.FEWEST_PLANES * padded);
    rows = new float[2 * n][];
    Arrays.setAll(rows, _ -> smallFloats(n, -4, 4));
    weights =
        Arrays.copyOf(smallFloats(n, -4, 4), padded + SketchKernels.SPAN * SketchKernels.BITS);
    multipliers = smallFloats(2 * n, 0, 1);
    panel = smallDoubles(PAD * n);
    vector = smallDoubles(padded);
    zeros = new double[padded];
    ones = new double[padded];
    Arrays.fill(ones, 1);
    square = smallShorts(ShortKernels.SIDE * ShortKernels.SIDE);
    slopes = smallShorts(ShortKernels.SIDE);
    floats = Kernels.floats(2 * n + PAD * BYTE_ROWS);
    doubles = smallDoubles(padded);
    turned = smallDoubles(padded);
    ints = new int[Math.max(TILE, 2 * padded)];
    counts = new int[planes.length];
  }

  /** All that a kernel may have written, but for padding and scratch space. */
  double[] outputs(int floatCount) {
    return Stream.of(
            IntStream.range(0, floatCount).mapToDouble(j -> floats[j]),
            IntStream.range(0, shorts.length).mapToDouble(j -> shorts[j] + 65536.0 * point[j]),
            Stream.of(doubles, turned, tile, new double[] {result}).flatMapToDouble(Arrays::stream),
            Stream.of(ints, counts, common).flatMapToInt(Arrays::stream).asDoubleStream(),
            Arrays.stream(histogram).asDoubleStream())
        .flatMapToDouble(part -> part)
        .toArray();
  }

  private int[] bits(int length) {
    return random.ints(length).toArray();
  }

  private float[] smallFloats(int length, int least, int most) {
    float[] values = Kernels.floats(length);
    for (int j = 0; j < length; j++) {
      values[j] = random.nextInt(least, most + 1);
    }
    return values;
  }

  private double[] smallDoubles(int length) {
    return random.ints(length, 1, 5).asDoubleStream().toArray();
  }

  private short[] smallShorts(int length) {
    short[] values = new short[length];
    for (int j = 0; j < length; j++) {
      values[j] = (short) random.nextInt(-40, 41);
    }
    return values;
  }
}
