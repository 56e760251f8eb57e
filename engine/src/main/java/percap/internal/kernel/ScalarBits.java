package percap.internal.kernel;

import static percap.internal.kernel.Kernels.PAD;

import java.util.Arrays;

final class ScalarBits implements BitKernels {
  @Override
  public void multiply(
      int[] words,
      int stride,
      float[] in,
      int inputs,
      float[] out,
      int from,
      int to,
      float[] scratch) {
    int end = Kernels.padded(to);
    Arrays.fill(out, from, end, 0);
    for (int first = 0; first < inputs; first += Integer.SIZE) {
      tabulate(in, first, scratch);
      int start = first / Integer.SIZE * stride - from;
      for (int i = from; i < end; i++) {
        float sum = 0;
        for (int table = 0; table < 8; table++) {
          sum += scratch[16 * table + ((words[start + i] >>> (4 * table)) & 15)];
        }
        out[i] += sum;
      }
    }
  }

  /** The 16 signed sums of each of eight groups of four inputs. */
  private static void tabulate(float[] in, int first, float[] tables) {
    for (int table = 0; table < 8; table++) {
      int base = 16 * table;
      tables[base] = 0;
      for (int bit = 0; bit < 4; bit++) {
        float value = in[first + 4 * table + bit];
        for (int signs = 0; signs < 1 << bit; signs++) {
          tables[base + (1 << bit) + signs] = tables[base + signs] - value;
          tables[base + signs] += value;
        }
      }
    }
  }

  @Override
  public void distances(int[] a, int[] b, int[] out) {
    for (int i = 0; i < PAD; i++) {
      for (int j = 0; j < PAD; j++) {
        int distance = 0;
        for (int k = 0; k < a.length; k += PAD) {
          distance += Integer.bitCount(a[k + i] ^ b[k + j]);
        }
        out[PAD * i + j] = distance;
      }
    }
  }
}
