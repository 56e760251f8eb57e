package percap.internal.matrix;

import static percap.internal.kernel.Kernels.BITS;

import percap.internal.kernel.BitKernels;
import percap.internal.work.Split;

/**
 * A matrix of +-1 with a set bit for each -1, in strips of rows. A strip holds the first word of
 * each of its rows, then the second, and so on. A product reads it as one unbroken stream, which
 * memory delivers three times faster than many short ones.
 */
final class BitMatrix {
  /** An odd number of words' worth, so that the words of one row spread over the cache's sets. */
  private static final int STRIP_ROWS = 21 * Integer.SIZE;

  /** A matrix of fewer entries is one strip: it stays in the cache, and is not worth sharing. */
  private static final long SMALL = 1 << 23;

  private static final double NANOS_PER_ENTRY = 0.005;

  /** The 32-bit words of a row. */
  final int words;

  /** The rows of a strip, and so the distance between the words of a row. */
  final int stride;

  private final int rows;
  private final int[][] strips;

  /** All +1. */
  BitMatrix(int rows, int columns) {
    this.rows = rows;
    words = BitPatterns.words(columns);
    int whole = Integer.SIZE * BitPatterns.words(rows);
    stride = (long) rows * columns < SMALL ? whole : Math.min(whole, STRIP_ROWS);
    strips = new int[Math.ceilDiv(rows, stride)][];
    Split.over(
        strips.length,
        1,
        (double) rows * words,
        (from, to) -> {
          for (int strip = from; strip < to; strip++) {
            strips[strip] = new int[Math.multiplyExact(stride, words)];
          }
        });
  }

  /** The array that holds a row: its word k is at {@code place(row) + k * stride}. */
  int[] strip(int row) {
    return strips[row / stride];
  }

  int place(int row) {
    return row % stride;
  }

  /** Fills {@code out} with word k of the rows from {@code from} on. */
  void readWords(int k, int from, int[] out) {
    for (int done = 0; done < out.length; ) {
      int place = place(from + done);
      int run = Math.min(out.length - done, stride - place);
      System.arraycopy(strip(from + done), place + k * stride, out, done, run);
      done += run;
    }
  }

  /**
   * The product of the first rows and columns with a vector. Threads share the strips, so each
   * output is summed in the same order however many there are.
   */
  void multiply(float[] in, int inputs, float[] out, int outputs) {
    Split.over(
        outputs,
        stride,
        NANOS_PER_ENTRY * inputs * outputs,
        (from, to) -> {
          float[] scratch = new float[BitKernels.SCRATCH];
          for (int first = from; first < to; first += stride) {
            int end = Math.min(to, first + stride);
            BITS.multiply(strip(first), stride, in, inputs, out, first, end, scratch);
          }
        });
  }

  BitMatrix transposed(int columns) {
    BitMatrix other = new BitMatrix(columns, rows);
    Split.over(
        other.words,
        1,
        5.0 * rows * words,
        (from, to) -> {
          for (int word = from; word < to; word++) {
            int[] source = strip(Integer.SIZE * word);
            int start = place(Integer.SIZE * word);
            for (int k = 0; k < words; k++) {
              int[] target = other.strip(Integer.SIZE * k);
              int at = other.place(Integer.SIZE * k) + word * other.stride;
              System.arraycopy(source, start + k * stride, target, at, Integer.SIZE);
              transposeSquare(target, at);
            }
          }
        });
    return other;
  }

  /** Transposes 32 by 32 bits in place, by swapping ever smaller off-diagonal blocks. */
  private static void transposeSquare(int[] square, int offset) {
    for (int half = 16, mask = 0xffff; half > 0; half >>= 1, mask ^= mask << half) {
      for (int pair = 0; pair < 16; pair++) {
        int upper = offset + pair + (pair & -half);
        int swapped = ((square[upper] >>> half) ^ square[upper + half]) & mask;
        square[upper] ^= swapped << half;
        square[upper + half] ^= swapped;
      }
    }
  }
}
