package percap.internal.matrix;

import static percap.internal.kernel.Kernels.PAD;
import static percap.internal.kernel.Kernels.SKETCHES;
import static percap.internal.kernel.SketchKernels.BITS;
import static percap.internal.kernel.SketchKernels.HALF;
import static percap.internal.kernel.SketchKernels.ROWS;
import static percap.internal.kernel.SketchKernels.SPAN;

import java.util.Arrays;
import percap.internal.kernel.Kernels;
import percap.internal.kernel.SketchKernels;
import percap.internal.work.Split;

/** Patterns of +-1, and their transpose, laid out for {@link SketchKernels}. */
final class BitSketch implements Sketch {
  private static final double NANOS_PER_ENTRY = 0.003;

  private final int dimension;
  private final int[][] byRows;
  private final int[][] byColumns;
  private final float[] spans;
  private final short[] tables;
  private final float[] units;
  private final float[] sums;

  BitSketch(BitMatrix bits, BitMatrix transposed, int count, int dimension) {
    this.dimension = dimension;
    byRows = blocks(bits, count, dimension);
    byColumns = blocks(transposed, dimension, count);
    int longest = Math.max(count, dimension);
    units = new float[Math.ceilDiv(longest, SPAN * BITS)];
    spans = new float[SPAN * BITS * units.length];
    tables = new short[SPAN * SketchKernels.TABLES * units.length];
    sums = new float[longest + ROWS];
  }

  /** Whether it is quicker than the products in floats. */
  static boolean pays(int count, int dimension) {
    return Kernels.BACKEND.lanes() == PAD && Math.min(count, dimension) >= 2 * ROWS;
  }

  private static int[][] blocks(BitMatrix matrix, int rows, int columns) {
    int words = Math.ceilDiv(columns, BITS);
    int[][] blocks = new int[Math.ceilDiv(rows, ROWS)][];
    Split.over(
        blocks.length,
        1,
        0.3 * rows * words,
        (from, to) -> {
          for (int block = from; block < to; block++) {
            blocks[block] = new int[HALF * words];
            // A last block with one half repeats it.
            int second = Math.min(rows - 1, ROWS * block + HALF) & -HALF;
            pack(matrix, ROWS * block, second, blocks[block]);
          }
        });
    return blocks;
  }

  /** Fills a block with the 32 rows from {@code first} on, and the 32 from {@code second} on. */
  private static void pack(BitMatrix matrix, int first, int second, int[] block) {
    int[] lows = matrix.strip(first);
    int[] highs = matrix.strip(second);
    for (int k = 0; HALF * k < block.length; k++) {
      int word = BITS * k / Integer.SIZE;
      int shift = BITS * k % Integer.SIZE;
      int next = word + 1 < matrix.words ? matrix.stride : 0;
      int low = matrix.place(first) + word * matrix.stride;
      int high = matrix.place(second) + word * matrix.stride;
      for (int i = 0; i < HALF; i++) {
        block[HALF * k + i] =
            cut(lows[low + i], lows[low + next + i], shift)
                | cut(highs[high + i], highs[high + next + i], shift) << Short.SIZE;
      }
    }
  }

  /** Two shifts, because a count of 32 would act as 0. */
  private static int cut(int word, int next, int shift) {
    return (word >>> shift | next << 1 << ~shift) & ((1 << BITS) - 1);
  }

  @Override
  public boolean isFine() {
    return true;
  }

  @Override
  public void fields(float[] weights, int count, float[] out) {
    multiply(byRows, weights, dimension, out, count);
  }

  @Override
  public void combine(float[] multipliers, int count, float[] out) {
    multiply(byColumns, multipliers, count, out, dimension);
    Arrays.fill(out, dimension, Kernels.padded(dimension), 0);
  }

  private void multiply(int[][] blocks, float[] in, int inputs, float[] out, int outputs) {
    int words = Math.ceilDiv(inputs, BITS);
    System.arraycopy(in, 0, spans, 0, inputs);
    Arrays.fill(spans, inputs, SPAN * BITS * Math.ceilDiv(words, SPAN), 0);
    SKETCHES.tabulate(spans, words, tables, units);
    Split.over(
        Math.ceilDiv(outputs, ROWS),
        1,
        NANOS_PER_ENTRY * inputs * outputs,
        (from, to) -> {
          for (int block = from; block < to; block++) {
            SKETCHES.multiply(blocks[block], words, tables, units, sums, ROWS * block);
          }
        });
    System.arraycopy(sums, 0, out, 0, outputs);
  }
}
