package percap.kernel;

final class ScalarSets implements SetKernels {
  @Override
  public int intersect(int[] table, int[] starts, int count, int words, int[] out) {
    int size = 0;
    for (int k = 0; k < words; k++) {
      int common = -1;
      for (int i = 0; i < count && common != 0; i++) {
        common &= table[starts[i] + k];
      }
      out[k] = common;
      size += Integer.bitCount(common);
    }
    return size;
  }

  @Override
  public void tally(int[] table, int[] starts, int words, int[] planes) {
    for (int k = 0; k < words; k++) {
      for (int at = k; at < planes.length; at += words) {
        planes[at] = 0;
      }
      for (int start : starts) {
        int carry = table[start + k];
        for (int at = k; at < planes.length; at += words) {
          int plane = planes[at];
          planes[at] = plane ^ carry;
          carry &= plane;
        }
      }
    }
  }

  @Override
  public void histogram(int[] planes, int words, long[] histogram) {
    for (int count = 0; count < histogram.length; count++) {
      for (int k = 0; k < words; k++) {
        int match = -1;
        for (int at = k, bits = count; at < planes.length; at += words, bits >>= 1) {
          match &= planes[at] ^ ((bits & 1) - 1);
        }
        histogram[count] += Integer.bitCount(match);
      }
    }
  }
}
