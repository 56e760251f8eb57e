package percap.internal.kernel;

import java.util.Arrays;

final class ScalarBitSets implements BitSetKernels {
  @Override
  public int intersect(int[] table, int[] starts, int[] out) {
    int size = 0;
    for (int k = 0; k < out.length; k++) {
      int common = -1;
      for (int i = 0; i < starts.length && common != 0; i++) {
        common &= table[starts[i] + k];
      }
      out[k] = common;
      size += Integer.bitCount(common);
    }
    return size;
  }

  @Override
  public void tally(int[] table, int[] starts, int words, int[] planes) {
    Arrays.fill(planes, 0);
    for (int k = 0; k < words; k++) {
      for (int first = 0; first < starts.length; first += GROUP) {
        int ones = planes[k];
        int twos = planes[words + k];
        int fours = planes[2 * words + k];
        // Within a group, a count passes a multiple of eight at most once.
        int carry = 0;
        for (int i = 0; i < GROUP; i++) {
          int set = table[starts[first + i] + k];
          carry |= set & ones & twos & fours;
          fours ^= set & ones & twos;
          twos ^= set & ones;
          ones ^= set;
        }
        planes[k] = ones;
        planes[words + k] = twos;
        planes[2 * words + k] = fours;
        for (int at = 3 * words + k; at < planes.length; at += words) {
          int plane = planes[at];
          planes[at] = plane ^ carry;
          carry &= plane;
        }
      }
    }
  }

  @Override
  public void histogram(int[] planes, int words, long[] histogram) {
    for (int first = 0; first < histogram.length; first += GROUP) {
      for (int k = 0; k < words; k++) {
        int match = -1;
        for (int at = 3 * words + k, bits = first / GROUP; at < planes.length; at += words) {
          match &= planes[at] ^ ((bits & 1) - 1);
          bits >>= 1;
        }
        for (int c = 0; c < GROUP && match != 0; c++) {
          int ones = planes[k] ^ ((c & 1) - 1);
          int twos = planes[words + k] ^ (((c >> 1) & 1) - 1);
          int fours = planes[2 * words + k] ^ ((c >> 2) - 1);
          histogram[first + c] += Integer.bitCount(match & ones & twos & fours);
        }
      }
    }
  }
}
